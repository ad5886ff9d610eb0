title: Track a fault that the defaults miss
order: 70
tracks: [gpu]
docs: https://kubernetes.io/docs/concepts/configuration/configmap/
