title: A name for each member
order: 50
exams: {cka: networking, ckad: networking}
