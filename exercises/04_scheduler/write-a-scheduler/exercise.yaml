title: Write a scheduler
order: 90
tracks: [scheduling]
docs: https://kubernetes.io/docs/tasks/extend-kubernetes/configure-multiple-schedulers/
