title: It starts, it dies, it starts again
order: 20
needs: [containers]
exams: {cka: troubleshooting, ckad: observability}
hold: 2
