title: Empty a node for maintenance
order: 80
tracks: [scheduling]
exams: {cka: architecture}
docs: https://kubernetes.io/docs/tasks/administer-cluster/safely-drain-node/
