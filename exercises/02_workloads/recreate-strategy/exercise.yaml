title: When two cannot run at once
order: 40
exams: {cka: workloads, ckad: deployment}
docs: https://kubernetes.io/docs/concepts/workloads/controllers/deployment/#recreate-deployment
