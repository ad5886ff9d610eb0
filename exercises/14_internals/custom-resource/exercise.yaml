title: Teach the API a new kind
order: 40
exams: {cka: architecture, ckad: configuration}
unapplied: [nightly.yaml]
docs: https://kubernetes.io/docs/tasks/extend-kubernetes/custom-resources/custom-resource-definitions/
