title: Run your first pod
order: 20
exams: {ckad: design}
scope: namespace
docs: https://kubernetes.io/docs/concepts/workloads/pods/
