title: The kubelet has the last word
order: 40
tracks: [scheduling]
exams: {cka: troubleshooting}
