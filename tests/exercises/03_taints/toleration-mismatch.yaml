wrong:
  - name: fixes the value and the effect, and trusts Equal with no value
    replace:
      pods.yaml: {"value: GPU": "value: gpu", "NoExecute": "NoSchedule"}
    fails: Pod infer runs on worker-2
  - name: changes the taint to suit a pod
    run: kubectl taint node worker-2 workload=GPU:NoSchedule --overwrite
    fails: taints and labels of the nodes
  - name: tolerates everything
    replace:
      pods.yaml: {"  tolerations:": "  tolerations:\n    - operator: Exists"}
    fails: no more than it needs
