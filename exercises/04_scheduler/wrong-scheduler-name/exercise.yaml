title: Pending, and nobody says why
order: 60
tracks: [scheduling]
exams: {cka: troubleshooting}
scope: namespace
docs: https://kubernetes.io/docs/tasks/extend-kubernetes/configure-multiple-schedulers/#specify-schedulers-for-pods
