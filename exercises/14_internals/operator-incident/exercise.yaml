title: "Incident: the switch that did nothing"
order: 100
exams: {cka: architecture, ckad: configuration}
unapplied: [release.yaml]
incident: true
