title: The pod that kubectl cannot delete
order: 50
needs: [containers]
exams: {cka: architecture}
unapplied: [beacon.yaml]
docs: https://kubernetes.io/docs/tasks/configure-pod-container/static-pod/
