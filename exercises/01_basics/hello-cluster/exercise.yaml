title: Say hello to your cluster
order: 10
