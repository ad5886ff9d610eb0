title: "Incident: a zone goes dark"
order: 100
tracks: [scheduling]
exams: {cka: troubleshooting}
incident: true
