title: After the claim has gone
order: 40
exams: {cka: storage}
