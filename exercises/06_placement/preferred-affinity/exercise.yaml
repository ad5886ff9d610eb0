title: A wish, not a demand
order: 20
tracks: [scheduling]
exams: {cka: workloads}
