title: The right pod, the wrong door
order: 20
needs: [containers]
exams: {cka: networking, ckad: networking}
