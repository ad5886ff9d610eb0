title: Ready, and yet it takes nothing
order: 10
tracks: [scheduling, gpu]
exams: {cka: troubleshooting}
docs: https://kubernetes.io/docs/reference/node/node-status/#condition
