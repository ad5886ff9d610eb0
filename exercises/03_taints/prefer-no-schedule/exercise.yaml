title: A node of last resort
order: 60
tracks: [scheduling]
exams: {cka: workloads}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/#concepts
