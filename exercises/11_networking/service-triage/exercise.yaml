title: "Incident: four Services astray"
order: 100
exams: {cka: networking, ckad: networking}
incident: true
