title: Stop making pods by hand
order: 10
exams: {cka: workloads, ckad: design}
