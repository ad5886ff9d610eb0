title: Meet the restricted standard
order: 40
exams: {ckad: configuration}
