title: "Incident: the orders have vanished"
order: 100
exams: {cka: storage}
incident: true
allows: [data-deleted, downtime]
docs: https://kubernetes.io/docs/concepts/storage/persistent-volumes/
