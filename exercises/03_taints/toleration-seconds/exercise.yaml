title: Evicted, and back again
order: 80
tracks: [scheduling]
exams: {cka: workloads}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/#taint-based-evictions
