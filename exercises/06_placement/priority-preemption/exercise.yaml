title: Make room for what matters
order: 70
tracks: [scheduling]
exams: {cka: workloads}
