title: Work that is meant to end
order: 60
needs: [containers]
exams: {ckad: design}
