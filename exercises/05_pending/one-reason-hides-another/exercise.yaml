title: One reason hides another
order: 30
tracks: [scheduling]
exams: {cka: troubleshooting}
docs: https://kubernetes.io/docs/tasks/debug/debug-application/debug-pods/#my-pod-stays-pending
