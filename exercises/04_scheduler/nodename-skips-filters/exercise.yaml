title: A pod that walks past a taint
order: 30
tracks: [scheduling]
exams: {cka: workloads}
