title: One letter, a billion times over
order: 50
tracks: [scheduling]
exams: {cka: troubleshooting, ckad: configuration}
docs: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/#meaning-of-memory
