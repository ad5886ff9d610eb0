title: "Incident: the pool that was not dedicated"
order: 140
tracks: [scheduling]
exams: {cka: workloads}
incident: true
