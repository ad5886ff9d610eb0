title: Evict the squatters, keep the agent
order: 70
tracks: [scheduling]
exams: {cka: workloads}
