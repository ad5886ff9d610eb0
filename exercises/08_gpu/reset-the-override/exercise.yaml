title: Every GPU node fails at once
order: 90
tracks: [gpu]
docs: https://kubernetes.io/docs/concepts/configuration/configmap/
