title: Pods with names, in order
order: 50
exams: {cka: workloads, ckad: design}
scope: namespace
docs: https://kubernetes.io/docs/concepts/workloads/controllers/statefulset/#forced-rollback
