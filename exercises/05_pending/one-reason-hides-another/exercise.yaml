title: One reason hides another
order: 30
tracks: [scheduling]
exams: {cka: troubleshooting}
