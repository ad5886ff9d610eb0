title: A way in from outside
order: 40
needs: [containers]
exams: {cka: networking, ckad: networking}
docs: https://kubernetes.io/docs/concepts/services-networking/service/#type-nodeport
