title: The tolerations nobody wrote
order: 100
tracks: [scheduling]
exams: {cka: workloads}
