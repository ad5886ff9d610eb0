title: A full cluster that is doing nothing
order: 40
tracks: [scheduling]
exams: {cka: troubleshooting, ckad: configuration}
