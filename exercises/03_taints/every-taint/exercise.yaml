title: One missed taint is enough
order: 50
tracks: [scheduling]
exams: {cka: workloads}
