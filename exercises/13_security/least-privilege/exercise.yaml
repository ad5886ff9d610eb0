title: Just enough permissions
order: 20
exams: {cka: architecture, ckad: configuration}
docs: https://kubernetes.io/docs/reference/access-authn-authz/rbac/
