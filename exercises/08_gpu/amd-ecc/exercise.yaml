title: Four thousand errors, and one that matters
order: 50
tracks: [gpu]
