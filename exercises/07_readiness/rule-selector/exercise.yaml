title: A rule that gates the wrong nodes
order: 40
tracks: [gpu]
