title: Stop making pods by hand
order: 10
exams: {cka: workloads, ckad: design}
scope: namespace
docs: https://kubernetes.io/docs/concepts/workloads/controllers/deployment/#creating-a-deployment
