title: Predict the scheduler's choice
order: 70
tracks: [scheduling]
exams: {cka: workloads}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/kube-scheduler/#kube-scheduler-implementation
