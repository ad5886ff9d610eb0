title: Read the scheduler's message
order: 10
tracks: [scheduling]
exams: {cka: troubleshooting}
