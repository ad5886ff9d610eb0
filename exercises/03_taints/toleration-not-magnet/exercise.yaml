title: A toleration is not a magnet
order: 40
tracks: [scheduling, gpu]
exams: {cka: workloads}
