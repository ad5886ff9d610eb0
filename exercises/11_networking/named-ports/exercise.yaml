title: One Service, two port numbers
order: 60
exams: {cka: networking, ckad: networking}
scope: namespace
docs: https://kubernetes.io/docs/concepts/services-networking/service/#field-spec-ports
