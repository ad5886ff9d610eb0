title: Let one pod through a taint
order: 20
tracks: [scheduling, gpu]
exams: {cka: workloads}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/#concepts
