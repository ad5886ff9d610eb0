title: Running, but never ready
order: 40
needs: [containers]
exams: {cka: workloads, ckad: observability}
hold: 2
docs: https://kubernetes.io/docs/tasks/configure-pod-container/configure-liveness-readiness-startup-probes/#define-readiness-probes
