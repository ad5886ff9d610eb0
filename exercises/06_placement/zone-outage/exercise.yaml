title: "Incident: a zone loses power"
order: 100
tracks: [scheduling]
exams: {cka: troubleshooting}
incident: true
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/topology-spread-constraints/#spread-constraint-definition
