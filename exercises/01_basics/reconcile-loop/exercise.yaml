title: The pods that will not stay deleted
order: 70
exams: {cka: workloads}
scope: namespace
allows: [downtime]
docs: https://kubernetes.io/docs/concepts/architecture/controller/
