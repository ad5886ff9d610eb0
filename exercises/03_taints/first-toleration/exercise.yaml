title: Let one pod through a taint
order: 20
tracks: [scheduling, gpu]
exams: {cka: workloads}
