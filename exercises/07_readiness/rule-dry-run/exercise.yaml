title: Read the impact before you enforce
order: 60
tracks: [gpu]
