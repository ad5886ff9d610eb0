title: Fix a manifest that is refused
order: 30
exams: {ckad: design}
docs: https://kubernetes.io/docs/concepts/overview/working-with-objects/
