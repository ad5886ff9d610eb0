title: The sidecar that keeps a Job from completing
order: 90
needs: [containers]
exams: {ckad: design}
docs: https://kubernetes.io/docs/concepts/workloads/pods/sidecar-containers/
