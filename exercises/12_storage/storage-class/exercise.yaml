title: Bind when the pod arrives
order: 30
exams: {cka: storage}
