title: "Incident: the morning after an outage"
order: 100
tracks: [scheduling]
exams: {cka: troubleshooting}
incident: true
