title: Once per node is not once per pod
order: 20
exams: {cka: storage}
allows: [data-deleted]
docs: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#access-modes
