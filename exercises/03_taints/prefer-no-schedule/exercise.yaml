title: A node of last resort
order: 60
tracks: [scheduling]
exams: {cka: workloads}
