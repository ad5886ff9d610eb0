title: "Incident: the node that never opens"
order: 80
tracks: [gpu]
incident: true
