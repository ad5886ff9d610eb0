title: Let one pod through a taint
order: 20
tracks: [scheduling]
exams: {cka: workloads}
