title: Two agents, and both must be ready
order: 30
tracks: [gpu]
