title: Predict the scheduler's choice
order: 70
tracks: [scheduling]
exams: {cka: workloads}
