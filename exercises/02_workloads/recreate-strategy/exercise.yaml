title: When two cannot run at once
order: 40
exams: {cka: workloads, ckad: deployment}
