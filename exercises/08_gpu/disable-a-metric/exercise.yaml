title: A counter that never forgets
order: 80
tracks: [gpu]
