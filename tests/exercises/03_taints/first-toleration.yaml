wrong:
  - name: removes the taint
    from_solution: true
    run: kubectl taint node worker-2 workload-
    fails: taints of the nodes
  - name: tolerates everything
    replace:
      pod.yaml: {"  containers:": "  tolerations: [{operator: Exists}]\n  containers:"}
    fails: no more than it needs
  - name: sets nodeName
    from_solution: true
    replace:
      pod.yaml: {"  containers:": "  nodeName: worker-2\n  containers:"}
    fails: was placed by the scheduler
  - name: drops the selector
    from_solution: true
    replace:
      pod.yaml: {"kubernetes.io/hostname: worker-2": "kubernetes.io/os: linux"}
    fails: can be scheduled only on worker-2
right:
  - name: Exists with the key, and no effect
    replace:
      pod.yaml: {"  containers:": "  tolerations: [{key: workload, operator: Exists}]\n  containers:"}
