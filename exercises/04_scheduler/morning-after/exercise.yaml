title: "Incident: cleaning up after a scheduler outage"
order: 100
tracks: [scheduling]
exams: {cka: troubleshooting}
incident: true
docs: https://kubernetes.io/docs/concepts/scheduling-eviction/kube-scheduler/
