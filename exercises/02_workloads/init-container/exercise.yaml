title: First this, then that, then serve
order: 80
needs: [containers]
exams: {ckad: design}
docs: https://kubernetes.io/docs/concepts/workloads/pods/init-containers/
