title: The cordon that nobody lifted
order: 70
tracks: [scheduling]
exams: {cka: troubleshooting}
docs: https://kubernetes.io/docs/concepts/architecture/nodes/#manual-node-administration
