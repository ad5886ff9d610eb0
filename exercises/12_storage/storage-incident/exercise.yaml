title: "Incident: the orders have vanished"
order: 100
exams: {cka: storage}
incident: true
