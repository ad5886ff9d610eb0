title: One hostPort on each node
order: 80
tracks: [scheduling]
exams: {cka: troubleshooting}
docs: https://kubernetes.io/docs/tasks/debug/debug-application/debug-pods/#my-pod-stays-pending
