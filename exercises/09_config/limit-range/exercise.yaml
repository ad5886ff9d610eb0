title: The limit that nobody wrote
order: 60
exams: {cka: workloads, ckad: configuration}
