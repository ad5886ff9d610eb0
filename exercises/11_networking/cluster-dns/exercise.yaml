title: A name that means nothing here
order: 30
needs: [containers]
exams: {cka: networking, ckad: networking}
