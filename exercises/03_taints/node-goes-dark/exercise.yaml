title: A node goes dark
order: 120
tracks: [scheduling]
exams: {cka: troubleshooting}
