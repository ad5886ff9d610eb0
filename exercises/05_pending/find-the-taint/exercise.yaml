title: Which taint?
order: 20
tracks: [scheduling]
exams: {cka: troubleshooting}
