title: "Incident: the trainer on the sick card"
order: 100
tracks: [gpu]
incident: true
