wrong:
  - name: tolerates two of the three
    replace:
      pod.yaml: {"  containers:": "    - {key: team, value: research}\n  containers:"}
    fails: runs on worker-3
  - name: tolerates every NoSchedule taint
    replace:
      pod.yaml: {"  containers:": "    - {operator: Exists, effect: NoSchedule}\n  containers:"}
    fails: no more than it needs
  - name: removes the other taints
    run: kubectl taint node worker-3 spot- team-
    fails: taints and labels of the nodes
