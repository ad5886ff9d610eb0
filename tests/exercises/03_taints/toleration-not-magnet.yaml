wrong:
  - name: only prefers the node
    replace:
      pod.yaml:
        "  containers:": |2-
            affinity:
              nodeAffinity:
                preferredDuringSchedulingIgnoredDuringExecution:
                  - weight: 100
                    preference:
                      matchExpressions: [{key: workload, operator: In, values: [gpu]}]
            containers:
    fails: can be scheduled only on worker-2
  - name: sets nodeName
    from_solution: true
    replace:
      pod.yaml: {"  containers:": "  nodeName: worker-2\n  containers:"}
    fails: placed by the scheduler
  - name: cordons the other workers
    run: |
      kubectl cordon worker-1 worker-3
      kubectl replace --force -f pod.yaml
    fails: can be scheduled only on worker-2
  - name: taints the other workers
    run: |
      kubectl taint node worker-1 worker-3 workload=cpu:NoSchedule
      kubectl replace --force -f pod.yaml
    fails: cordons of the nodes
right:
  - name: required node affinity
    replace:
      pod.yaml:
        "  containers:": |2-
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms:
                    - matchExpressions: [{key: workload, operator: In, values: [gpu]}]
            containers:
