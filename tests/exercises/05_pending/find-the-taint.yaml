wrong:
  - name: tolerates every taint it can find
    from_solution: true
    replace:
      pod.yaml: {"  tolerations:": "  tolerations:\n    - {key: team, operator: Exists}"}
    fails: no more than it needs
  - name: guesses the taint from the label
    from_solution: true
    replace:
      pod.yaml: {"key: compliance": "key: pool", "value: pci": "value: payments"}
    fails: is running
  - name: removes the taint
    run: kubectl taint node worker-3 compliance-
    fails: taints and labels of the nodes
