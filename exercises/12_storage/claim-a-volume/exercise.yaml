title: Claim a volume
order: 10
exams: {cka: storage, ckad: design}
