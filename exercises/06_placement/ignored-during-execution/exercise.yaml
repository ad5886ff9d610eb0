title: The labels changed, and the pods stayed
order: 30
tracks: [scheduling]
exams: {cka: workloads}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/assign-pod-node/#node-affinity
