title: "Incident: five Pending pods"
order: 100
tracks: [scheduling]
exams: {cka: troubleshooting}
incident: true
docs: https://kubernetes.io/docs/tasks/debug/debug-application/debug-pods/#my-pod-stays-pending
