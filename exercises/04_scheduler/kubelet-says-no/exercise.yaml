title: The kubelet refuses a pod
order: 40
tracks: [scheduling]
exams: {cka: troubleshooting}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/assign-pod-node/#nodename
