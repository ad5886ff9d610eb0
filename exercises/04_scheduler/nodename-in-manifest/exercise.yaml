title: Start a pod with no scheduler at all
order: 20
tracks: [scheduling]
exams: {cka: workloads}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/assign-pod-node/#nodename
