title: Let a pod in
order: 10
tracks: [scheduling]
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/#taint-based-evictions
