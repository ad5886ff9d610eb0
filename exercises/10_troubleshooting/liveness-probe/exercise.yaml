title: Killed for being slow to wake
order: 50
needs: [containers]
exams: {cka: workloads, ckad: observability}
hold: 2
docs: https://kubernetes.io/docs/tasks/configure-pod-container/configure-liveness-readiness-startup-probes/#define-startup-probes
