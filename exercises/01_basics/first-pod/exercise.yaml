title: Run your first pod
order: 20
exams: {ckad: design}
