title: A Service that leads nowhere
order: 10
exams: {cka: networking, ckad: networking}
