title: The pod must go where its data is
order: 90
tracks: [scheduling]
exams: {cka: troubleshooting}
