title: A name for each member
order: 50
exams: {cka: networking, ckad: networking}
scope: namespace
docs: https://kubernetes.io/docs/concepts/services-networking/service/#headless-services
