title: A pod that bypasses a taint
order: 30
tracks: [scheduling]
exams: {cka: workloads}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/assign-pod-node/#nodename
