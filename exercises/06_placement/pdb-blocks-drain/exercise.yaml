title: The drain that never ends
order: 90
tracks: [scheduling]
exams: {cka: architecture}
docs: https://kubernetes.io/docs/concepts/workloads/pods/disruptions/#pod-disruption-budgets
