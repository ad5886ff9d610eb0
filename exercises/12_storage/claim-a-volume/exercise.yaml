title: Claim a volume
order: 10
exams: {cka: storage, ckad: design}
allows: [data-deleted]
docs: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#binding
