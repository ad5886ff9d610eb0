title: "Incident: five Pending pods"
order: 100
tracks: [scheduling]
exams: {cka: troubleshooting}
incident: true
