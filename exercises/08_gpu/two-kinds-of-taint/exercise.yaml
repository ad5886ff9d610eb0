title: One taint to tolerate, one to obey
order: 20
tracks: [gpu]
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/#example-use-cases
