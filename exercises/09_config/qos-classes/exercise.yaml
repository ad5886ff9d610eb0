title: Who goes first when memory runs out
order: 40
exams: {cka: workloads, ckad: configuration}
