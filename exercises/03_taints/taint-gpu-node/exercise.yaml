title: Keep web pods off the GPU node
order: 10
tracks: [scheduling, gpu]
exams: {cka: workloads}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/
