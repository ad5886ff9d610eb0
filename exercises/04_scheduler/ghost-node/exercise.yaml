title: Pods that vanish with no event
order: 50
tracks: [scheduling]
exams: {cka: troubleshooting}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/assign-pod-node/#nodename
