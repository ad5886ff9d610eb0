title: The tolerations nobody wrote
order: 100
tracks: [scheduling]
exams: {cka: workloads}
scope: namespace
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/#taint-based-evictions
