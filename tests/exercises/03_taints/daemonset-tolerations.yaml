wrong:
  - name: forgets the control plane
    replace:
      log-agent.yaml:
        "      containers:": "      tolerations: [{key: workload, value: gpu}]\n      containers:"
    fails: has a pod on every node
  - name: tolerates everything
    replace:
      log-agent.yaml:
        "      containers:": "      tolerations: [{operator: Exists}]\n      containers:"
    fails: no more than it needs
