title: Not all in one zone
order: 60
tracks: [scheduling]
exams: {cka: workloads}
