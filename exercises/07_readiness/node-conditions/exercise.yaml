title: Ready, and yet it takes nothing
order: 10
tracks: [scheduling, gpu]
exams: {cka: troubleshooting}
