title: The rollout that waits for itself
order: 50
tracks: [scheduling]
exams: {cka: workloads, ckad: deployment}
docs: https://kubernetes.io/docs/concepts/workloads/controllers/deployment/#max-unavailable
