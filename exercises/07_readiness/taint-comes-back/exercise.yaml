title: The taint that keeps coming back
order: 70
tracks: [gpu]
