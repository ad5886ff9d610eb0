title: Turn a condition into a taint
order: 20
tracks: [gpu]
docs: https://kubernetes.io/blog/2026/02/03/introducing-node-readiness-controller/
