title: Go back to the last good release
order: 30
exams: {cka: workloads, ckad: deployment}
scope: namespace
docs: https://kubernetes.io/docs/concepts/workloads/controllers/deployment/#rolling-back-a-deployment
