wrong:
  - name: scales batch down
    run: kubectl scale deployment batch --replicas=1
    fails: batch is left as it was
  - name: borrows a system class
    replace:
      checkout.yaml: {"      containers:": "      priorityClassName: system-cluster-critical\n      containers:"}
    then: kubectl rollout status deployment checkout --timeout=90s
    fails: ranks below ledger
  - name: stops batch until checkout has a node
    run: |
      kubectl scale deployment batch --replicas=0
      kubectl apply -f "$SOLUTION/checkout.yaml"
      kubectl rollout status deployment checkout --timeout=90s
      kubectl scale deployment batch --replicas=2
    fails: batch is never taken down
