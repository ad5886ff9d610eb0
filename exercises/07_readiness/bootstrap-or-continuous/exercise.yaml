title: The fault that came after start-up
order: 50
tracks: [gpu]
