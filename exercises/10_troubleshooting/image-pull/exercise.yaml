title: The image that never arrives
order: 10
exams: {cka: troubleshooting, ckad: observability}
docs: https://kubernetes.io/docs/concepts/containers/images/#imagepullbackoff
