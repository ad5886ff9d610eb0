title: Keep web pods off the GPU node
order: 10
tracks: [scheduling, gpu]
exams: {cka: workloads}
