title: After the claim has gone
order: 40
exams: {cka: storage}
allows: [data-deleted]
docs: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#reclaiming
