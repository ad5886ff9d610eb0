title: Pods with names, in order
order: 50
exams: {cka: workloads, ckad: design}
