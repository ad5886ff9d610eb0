title: Pick pods by their labels
order: 40
scope: namespace
docs: https://kubernetes.io/docs/concepts/overview/working-with-objects/labels/
