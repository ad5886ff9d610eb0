title: Ask for a GPU
order: 10
tracks: [gpu]
