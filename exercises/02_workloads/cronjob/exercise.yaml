title: The backup that never ran
order: 70
needs: [containers]
exams: {ckad: design}
docs: https://kubernetes.io/docs/concepts/workloads/controllers/cron-jobs/
