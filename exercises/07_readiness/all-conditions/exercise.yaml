title: Two agents, and both must be ready
order: 30
tracks: [gpu]
docs: https://kubernetes.io/blog/2026/02/03/introducing-node-readiness-controller/
