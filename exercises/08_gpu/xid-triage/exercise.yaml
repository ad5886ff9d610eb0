title: Not every XID is a broken card
order: 40
tracks: [gpu]
