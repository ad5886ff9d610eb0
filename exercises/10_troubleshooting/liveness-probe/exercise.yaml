title: Killed for being slow to wake
order: 50
needs: [containers]
exams: {cka: workloads, ckad: observability}
hold: 2
