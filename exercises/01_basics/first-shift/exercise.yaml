title: "Incident: your first shift"
order: 90
exams: {cka: troubleshooting}
incident: true
allows: [downtime]
docs: https://kubernetes.io/docs/tasks/debug/debug-application/debug-pods/
