title: A counter that never forgets
order: 80
tracks: [gpu]
docs: https://kubernetes.io/docs/concepts/configuration/configmap/
