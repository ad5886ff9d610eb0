title: The image that never arrives
order: 10
exams: {cka: troubleshooting, ckad: observability}
