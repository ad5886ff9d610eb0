title: Write a controller
order: 60
docs: https://kubernetes.io/docs/concepts/architecture/controller/
