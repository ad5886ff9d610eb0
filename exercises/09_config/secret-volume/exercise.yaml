title: A Secret in the wrong place
order: 20
exams: {cka: workloads, ckad: configuration}
docs: https://kubernetes.io/docs/concepts/configuration/secret/
