title: A rule that selects the wrong nodes
order: 40
tracks: [gpu]
docs: https://kubernetes.io/docs/concepts/overview/working-with-objects/labels/#label-selectors
