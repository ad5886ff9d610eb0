title: Read the FailedScheduling message
order: 10
tracks: [scheduling]
exams: {cka: troubleshooting}
docs: https://kubernetes.io/docs/tasks/debug/debug-application/debug-pods/#my-pod-stays-pending
