title: Give a pod its own ServiceAccount
order: 10
exams: {cka: architecture, ckad: configuration}
docs: https://kubernetes.io/docs/concepts/security/service-accounts/
