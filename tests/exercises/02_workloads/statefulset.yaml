wrong:
  - name: only mends the template
    from_solution: true
    observe: 3
    fails: has the members
  - name: starts them all at once
    from_solution: true
    replace:
      statefulset.yaml: {"  replicas: 3": "  replicas: 3\n  podManagementPolicy: Parallel"}
    fails: starts its pods in order
