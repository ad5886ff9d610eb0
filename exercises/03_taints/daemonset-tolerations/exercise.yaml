title: A DaemonSet that misses two nodes
order: 110
tracks: [scheduling]
exams: {cka: workloads}
