title: The helper that will not go home
order: 90
needs: [containers]
exams: {ckad: design}
