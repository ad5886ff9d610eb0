title: One letter, a billion times over
order: 50
tracks: [scheduling]
exams: {cka: troubleshooting, ckad: configuration}
