title: Ask for exactly one field
order: 60
scope: namespace
docs: https://kubernetes.io/docs/reference/kubectl/jsonpath/
