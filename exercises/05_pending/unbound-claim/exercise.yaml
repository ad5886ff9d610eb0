title: The pod must go where its data is
order: 90
tracks: [scheduling]
exams: {cka: troubleshooting}
docs: https://kubernetes.io/docs/concepts/storage/persistent-volumes/#node-affinity
