title: Who owns this pod?
order: 80
scope: namespace
allows: [downtime]
docs: https://kubernetes.io/docs/concepts/overview/working-with-objects/owners-dependents/
