title: "Incident: the release that stalled"
order: 100
exams: {cka: troubleshooting, ckad: observability}
unapplied: [prices.yaml]
incident: true
allows: [finalizer-removed]
docs: https://kubernetes.io/docs/tasks/debug/debug-application/debug-pods/
