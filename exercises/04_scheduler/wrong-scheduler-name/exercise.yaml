title: Pending, and nobody says why
order: 60
tracks: [scheduling]
exams: {cka: troubleshooting}
