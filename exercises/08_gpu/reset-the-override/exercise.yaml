title: Every GPU node fails at once
order: 90
tracks: [gpu]
