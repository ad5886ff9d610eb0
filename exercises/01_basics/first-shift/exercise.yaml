title: "Incident: your first shift"
order: 90
exams: {cka: troubleshooting}
incident: true
