title: Somebody else got there first
order: 20
unapplied: [settings.yaml]
scope: namespace
docs: https://kubernetes.io/docs/reference/using-api/api-concepts/#resource-versions
