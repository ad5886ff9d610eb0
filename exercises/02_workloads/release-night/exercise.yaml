title: "Incident: the morning after the release"
order: 100
exams: {cka: troubleshooting, ckad: deployment}
incident: true
docs: https://kubernetes.io/docs/concepts/workloads/controllers/deployment/#failed-deployment
