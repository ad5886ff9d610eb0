title: Running, but never ready
order: 40
needs: [containers]
exams: {cka: workloads, ckad: observability}
hold: 2
