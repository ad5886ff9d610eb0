title: A full cluster that is doing nothing
order: 40
tracks: [scheduling]
exams: {cka: troubleshooting, ckad: configuration}
docs: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/#how-pods-with-resource-requests-are-scheduled
