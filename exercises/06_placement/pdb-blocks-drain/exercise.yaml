title: The drain that never ends
order: 90
tracks: [scheduling]
exams: {cka: architecture}
