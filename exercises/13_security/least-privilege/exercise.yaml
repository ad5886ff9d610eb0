title: Just enough rights
order: 20
exams: {cka: architecture, ckad: configuration}
