title: Meet the restricted standard
order: 40
exams: {ckad: configuration}
docs: https://kubernetes.io/docs/concepts/security/pod-security-admission/
