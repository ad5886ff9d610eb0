title: Which card, and which metric?
order: 30
tracks: [gpu]
