title: Bind when the pod arrives
order: 30
exams: {cka: storage}
allows: [data-deleted]
docs: https://kubernetes.io/docs/concepts/storage/storage-classes/#volume-binding-mode
