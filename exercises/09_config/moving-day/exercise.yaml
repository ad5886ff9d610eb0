title: "Incident: it worked in the old namespace"
order: 80
exams: {cka: troubleshooting, ckad: configuration}
incident: true
docs: https://kubernetes.io/docs/concepts/policy/resource-quotas/
