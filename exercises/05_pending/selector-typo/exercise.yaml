title: A label that no node has
order: 60
tracks: [scheduling]
exams: {cka: troubleshooting}
