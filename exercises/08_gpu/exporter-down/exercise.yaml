title: No news is bad news
order: 60
tracks: [gpu]
docs: https://kubernetes.io/docs/concepts/workloads/controllers/daemonset/#running-pods-on-select-nodes
