title: The pods that will not stay deleted
order: 70
exams: {cka: workloads}
