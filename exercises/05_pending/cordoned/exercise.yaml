title: The cordon that nobody lifted
order: 70
tracks: [scheduling]
exams: {cka: troubleshooting}
