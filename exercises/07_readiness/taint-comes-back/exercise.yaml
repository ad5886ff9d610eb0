title: The taint that keeps coming back
order: 70
tracks: [gpu]
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/taint-and-toleration/#taint-nodes-by-condition
