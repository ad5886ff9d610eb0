title: This and that, or else the other
order: 10
tracks: [scheduling]
exams: {cka: workloads}
