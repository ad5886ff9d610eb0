title: Not every XID is a broken card
order: 40
tracks: [gpu]
docs: https://kubernetes.io/docs/tasks/debug/debug-cluster/monitor-node-health/
