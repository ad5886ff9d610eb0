title: Room for only one on each node
order: 80
tracks: [scheduling]
exams: {cka: troubleshooting}
