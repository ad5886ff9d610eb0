title: "Incident: the switch that did nothing"
order: 100
exams: {cka: architecture, ckad: configuration}
unapplied: [release.yaml]
incident: true
docs: https://kubernetes.io/docs/concepts/extend-kubernetes/operator/
