title: A name that means nothing here
order: 30
needs: [containers]
exams: {cka: networking, ckad: networking}
docs: https://kubernetes.io/docs/concepts/services-networking/dns-pod-service/#namespaces-of-services
