title: Held by a scheduling gate
order: 80
tracks: [scheduling]
scope: namespace
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/pod-scheduling-readiness/
