title: Release without closing the shop
order: 20
exams: {cka: workloads, ckad: deployment}
scope: namespace
docs: https://kubernetes.io/docs/concepts/workloads/controllers/deployment/#rolling-update-deployment
