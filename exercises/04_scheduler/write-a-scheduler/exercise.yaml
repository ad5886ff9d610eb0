title: Write a scheduler
order: 90
tracks: [scheduling]
