title: "Incident: four Services astray"
order: 100
exams: {cka: networking, ckad: networking}
incident: true
docs: https://kubernetes.io/docs/tasks/debug/debug-application/debug-service/
