title: Be the scheduler for one pod
order: 10
tracks: [scheduling]
exams: {cka: workloads}
