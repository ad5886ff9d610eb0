title: Go back to the last good release
order: 30
exams: {cka: workloads, ckad: deployment}
