title: "Incident: it worked in the old namespace"
order: 80
exams: {cka: troubleshooting, ckad: configuration}
incident: true
