title: The right pod, the wrong port
order: 20
needs: [containers]
exams: {cka: networking, ckad: networking}
docs: https://kubernetes.io/docs/concepts/services-networking/service/#field-spec-ports
