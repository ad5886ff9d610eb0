title: Turn a condition into a taint
order: 20
tracks: [gpu]
