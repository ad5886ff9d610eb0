title: Who goes first when memory runs out
order: 40
exams: {cka: workloads, ckad: configuration}
scope: namespace
docs: https://kubernetes.io/docs/concepts/workloads/pods/pod-qos/
