title: A Service that leads nowhere
order: 10
exams: {cka: networking, ckad: networking}
scope: namespace
docs: https://kubernetes.io/docs/concepts/services-networking/service/#defining-a-service
