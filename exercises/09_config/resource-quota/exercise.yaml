title: Living within a quota
order: 50
exams: {cka: workloads, ckad: configuration}
scope: namespace
docs: https://kubernetes.io/docs/concepts/policy/resource-quotas/
