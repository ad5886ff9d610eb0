title: Four thousand errors, and one that matters
order: 50
tracks: [gpu]
docs: https://kubernetes.io/docs/concepts/extend-kubernetes/compute-storage-net/device-plugins/#monitoring-device-plugin-resources
