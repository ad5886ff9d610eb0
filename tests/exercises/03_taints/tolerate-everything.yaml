wrong:
  - name: narrows only the effect
    replace:
      report.yaml: {"- operator: Exists": "- {operator: Exists, effect: NoSchedule}"}
    fails: no more than it needs
  - name: tolerates nothing
    replace:
      report.yaml: {"      tolerations:\n        - operator: Exists\n": ""}
    fails: can be scheduled on worker-1 and worker-2
  - name: goes on tolerating a failed node, by its key
    from_solution: true
    replace:
      report.yaml:
        "      containers:": "        - {key: node.kubernetes.io/unreachable}\n      containers:"
    fails: no more than it needs
