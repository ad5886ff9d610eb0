title: "Incident: the trainer on the faulty card"
order: 100
tracks: [gpu]
incident: true
docs: https://kubernetes.io/docs/tasks/debug/debug-cluster/monitor-node-health/
