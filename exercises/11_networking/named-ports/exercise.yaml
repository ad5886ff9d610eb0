title: One Service, two port numbers
order: 60
exams: {cka: networking, ckad: networking}
