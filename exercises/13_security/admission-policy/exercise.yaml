title: Write a rule of your own
order: 60
exams: {ckad: configuration}
