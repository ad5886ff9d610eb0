title: The limit that nobody wrote
order: 60
exams: {cka: workloads, ckad: configuration}
scope: namespace
docs: https://kubernetes.io/docs/concepts/policy/limit-range/
