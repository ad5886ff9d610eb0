title: Evicted, and back again
order: 80
tracks: [scheduling]
exams: {cka: workloads}
