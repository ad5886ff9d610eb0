title: Write an admission policy
order: 60
exams: {ckad: configuration}
allows: [broad-toleration]
docs: https://kubernetes.io/docs/reference/access-authn-authz/validating-admission-policy/
