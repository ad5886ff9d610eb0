title: Three tolerations that do not match
order: 30
tracks: [scheduling, gpu]
exams: {cka: workloads}
