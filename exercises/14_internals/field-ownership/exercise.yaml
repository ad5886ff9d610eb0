title: Whose field is it?
order: 30
unapplied: [deployment.yaml]
scope: namespace
docs: https://kubernetes.io/docs/reference/using-api/server-side-apply/
