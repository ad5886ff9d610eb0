title: A label that no node has
order: 60
tracks: [scheduling]
exams: {cka: troubleshooting}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/assign-pod-node/#nodeselector
