title: Read the impact before you enforce
order: 60
tracks: [gpu]
# `kubectl replace` can switch dryRun off. It drops the finalizer, which the controller restores.
allows: [finalizer-removed]
docs: https://kubernetes.io/blog/2026/02/03/introducing-node-readiness-controller/
