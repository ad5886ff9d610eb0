title: Living within a quota
order: 50
exams: {cka: workloads, ckad: configuration}
