title: A pod with no shell
order: 70
needs: [containers]
exams: {cka: troubleshooting, ckad: observability}
docs: https://kubernetes.io/docs/tasks/debug/debug-application/debug-running-pod/#ephemeral-container
