title: The binding decides where
order: 30
exams: {cka: architecture, ckad: configuration}
docs: https://kubernetes.io/docs/reference/access-authn-authz/rbac/#rolebinding-and-clusterrolebinding
