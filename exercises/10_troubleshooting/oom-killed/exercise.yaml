title: Killed without a word
order: 30
needs: [containers]
exams: {cka: troubleshooting, ckad: observability}
hold: 2
docs: https://kubernetes.io/docs/tasks/configure-pod-container/assign-memory-resource/
