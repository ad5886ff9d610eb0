title: Let a pod in
order: 10
tracks: [scheduling]
