title: Two containers, one folder
order: 50
needs: [containers]
exams: {ckad: design}
docs: https://kubernetes.io/docs/concepts/storage/volumes/#emptydir
