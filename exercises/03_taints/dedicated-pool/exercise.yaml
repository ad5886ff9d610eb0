title: "Incident: the pool that was not dedicated"
order: 140
tracks: [scheduling]
exams: {cka: workloads}
incident: true
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/#example-use-cases
