title: A toleration does not attract a pod
order: 40
tracks: [scheduling, gpu]
exams: {cka: workloads}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/#example-use-cases
