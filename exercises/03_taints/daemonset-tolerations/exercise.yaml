title: A DaemonSet that misses two nodes
order: 110
tracks: [scheduling]
exams: {cka: workloads}
docs: https://kubernetes.io/docs/concepts/workloads/controllers/daemonset/#taints-and-tolerations
