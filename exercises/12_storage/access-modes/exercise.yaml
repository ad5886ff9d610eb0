title: Once per node is not once per pod
order: 20
exams: {cka: storage}
