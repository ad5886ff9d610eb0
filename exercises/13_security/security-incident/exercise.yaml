title: "Incident: somebody got in"
order: 100
exams: {cka: architecture, ckad: configuration}
incident: true
docs: https://kubernetes.io/docs/concepts/security/security-checklist/
