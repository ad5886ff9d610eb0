title: Take away what a container does not need
order: 50
needs: [containers]
exams: {ckad: configuration}
docs: https://kubernetes.io/docs/tasks/configure-pod-container/security-context/
