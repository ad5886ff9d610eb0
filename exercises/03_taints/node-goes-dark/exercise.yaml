title: A node becomes unreachable
order: 120
tracks: [scheduling]
exams: {cka: troubleshooting}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/#taint-based-evictions
