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
