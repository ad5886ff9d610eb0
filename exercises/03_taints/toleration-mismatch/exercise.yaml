title: Three tolerations that do not match
order: 30
tracks: [scheduling, gpu]
exams: {cka: workloads}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/#concepts
