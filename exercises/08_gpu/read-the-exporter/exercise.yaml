title: Which card, and which metric?
order: 30
tracks: [gpu]
docs: https://kubernetes.io/docs/concepts/extend-kubernetes/compute-storage-net/device-plugins/#monitoring-device-plugin-resources
