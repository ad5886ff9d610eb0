title: The same name in two places
order: 50
docs: https://kubernetes.io/docs/concepts/overview/working-with-objects/namespaces/
