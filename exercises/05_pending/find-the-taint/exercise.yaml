title: Which taint?
order: 20
tracks: [scheduling]
exams: {cka: troubleshooting}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/
