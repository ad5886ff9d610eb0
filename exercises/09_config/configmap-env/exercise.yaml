title: Settings from a ConfigMap
order: 10
exams: {cka: workloads, ckad: configuration}
scope: namespace
docs: https://kubernetes.io/docs/tasks/configure-pod-container/configure-pod-configmap/
