title: No news is bad news
order: 60
tracks: [gpu]
