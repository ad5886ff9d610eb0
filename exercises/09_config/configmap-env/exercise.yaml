title: Settings from a ConfigMap
order: 10
exams: {cka: workloads, ckad: configuration}
