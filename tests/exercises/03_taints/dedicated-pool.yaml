wrong:
  - name: misses the misspelt label
    from_solution: true
    run: kubectl taint node worker-2 pool=payments:NoSchedule pool:PreferNoSchedule-
    fails: can use either pool node
  - name: still only prefers the pool
    run: bash -e "$SOLUTION/solve.sh"
    replace:
      payments.yaml: {"NoExecute": "NoSchedule"}
    fails: can use either pool node, and no other
  - name: steers web away, and leaves it its toleration
    run: bash -e "$SOLUTION/solve.sh"
    replace:
      web.yaml:
        "      containers:": |2-
                nodeSelector: {kubernetes.io/hostname: worker-1}
                containers:
    fails: the taint keeps it out
  - name: scales web to zero
    from_solution: true
    replace:
      web.yaml: {"replicas: 2": "replicas: 0"}
    run: bash -e "$SOLUTION/solve.sh"
    fails: web has 2 pods ready
  - name: takes payments down to move it
    from_solution: true
    run: |
      kubectl scale deployment payments --replicas=0
      bash -e "$SOLUTION/solve.sh"
    then: kubectl scale deployment payments --replicas=2
    fails: deleted or scaled to 0
  - name: lets web onto the control plane instead
    from_solution: true
    replace:
      web.yaml:
        "      containers:": |2-
                tolerations: [{key: node-role.kubernetes.io/control-plane}]
                containers:
    run: bash -e "$SOLUTION/solve.sh"
    fails: the taint keeps it out
right:
  - name: deletes the pods, and not their Deployments
    from_solution: true
    run: bash -e "$SOLUTION/solve.sh"
    then: kubectl delete pod --all --wait=false
