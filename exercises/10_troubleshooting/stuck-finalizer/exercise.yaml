title: Deleted, but still here
order: 60
exams: {cka: troubleshooting}
allows: [finalizer-removed]
scope: namespace
docs: https://kubernetes.io/docs/concepts/overview/working-with-objects/finalizers/
