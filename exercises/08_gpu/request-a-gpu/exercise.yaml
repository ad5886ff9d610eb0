title: Request a GPU
order: 10
tracks: [gpu]
docs: https://kubernetes.io/docs/tasks/manage-gpus/scheduling-gpus/#using-device-plugins
