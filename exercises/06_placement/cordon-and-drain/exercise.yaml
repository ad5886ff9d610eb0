title: Empty a node for maintenance
order: 80
tracks: [scheduling]
exams: {cka: architecture}
