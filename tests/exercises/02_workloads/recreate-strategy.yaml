wrong:
  - name: gives up the port
    from_solution: true
    replace:
      deployment.yaml: {"              hostPort: 8080\n": ""}
    fails: keeps its port
  - name: rolls with no surge
    replace:
      deployment.yaml: {"maxSurge: 1": "maxSurge: 0", "maxUnavailable: 0": "maxUnavailable: 1"}
    fails: stops the old pod completely
