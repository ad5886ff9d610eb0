title: The labels changed, and the pods stayed
order: 30
tracks: [scheduling]
exams: {cka: workloads}
