title: Held at the gate
order: 80
tracks: [scheduling]
