title: The toleration that always works
order: 90
tracks: [scheduling]
exams: {cka: workloads}
