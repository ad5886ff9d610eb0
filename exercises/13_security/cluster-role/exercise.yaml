title: The binding decides where
order: 30
exams: {cka: architecture, ckad: configuration}
