title: Not all in one zone
order: 60
tracks: [scheduling]
exams: {cka: workloads}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/topology-spread-constraints/
