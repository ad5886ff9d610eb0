title: One taint to tolerate, one to obey
order: 20
tracks: [gpu]
