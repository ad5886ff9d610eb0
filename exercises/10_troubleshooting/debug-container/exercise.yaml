title: A pod with no shell
order: 70
needs: [containers]
exams: {cka: troubleshooting, ckad: observability}
