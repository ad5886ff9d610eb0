title: Be the scheduler for one pod
order: 10
tracks: [scheduling]
exams: {cka: workloads}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/kube-scheduler/#kube-scheduler
