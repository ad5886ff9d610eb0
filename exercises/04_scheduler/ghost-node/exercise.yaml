title: Pods that vanish without a word
order: 50
tracks: [scheduling]
exams: {cka: troubleshooting}
