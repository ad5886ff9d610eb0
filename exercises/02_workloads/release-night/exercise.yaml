title: "Incident: the morning after the release"
order: 100
exams: {cka: troubleshooting, ckad: deployment}
incident: true
