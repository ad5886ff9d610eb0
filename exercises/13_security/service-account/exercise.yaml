title: Give a pod a name of its own
order: 10
exams: {cka: architecture, ckad: configuration}
