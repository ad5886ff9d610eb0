title: Read the cluster's database
order: 10
exams: {cka: architecture}
