title: The fault that came after start-up
order: 50
tracks: [gpu]
docs: https://kubernetes.io/blog/2026/02/03/introducing-node-readiness-controller/
