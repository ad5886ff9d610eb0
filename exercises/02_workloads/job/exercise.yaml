title: Work that is meant to end
order: 60
needs: [containers]
exams: {ckad: design}
allows: [downtime]
docs: https://kubernetes.io/docs/concepts/workloads/controllers/job/
