title: Turn a pod out
order: 20
