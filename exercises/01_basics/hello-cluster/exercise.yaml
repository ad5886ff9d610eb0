title: Say hello to your cluster
order: 10
docs: https://kubernetes.io/docs/concepts/overview/components/
