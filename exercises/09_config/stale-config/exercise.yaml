title: The change that nobody heard
order: 30
needs: [containers]
exams: {cka: workloads, ckad: configuration}
docs: https://kubernetes.io/docs/tutorials/configuration/updating-configuration-via-a-configmap/
