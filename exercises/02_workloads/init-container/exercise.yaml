title: First this, then that, then serve
order: 80
needs: [containers]
exams: {ckad: design}
