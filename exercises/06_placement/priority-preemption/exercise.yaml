title: Preempt what can wait
order: 70
tracks: [scheduling]
exams: {cka: workloads}
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/pod-priority-preemption/
