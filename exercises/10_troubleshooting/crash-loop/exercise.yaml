title: It starts, it dies, it starts again
order: 20
needs: [containers]
exams: {cka: troubleshooting, ckad: observability}
hold: 2
docs: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle/#container-restarts
