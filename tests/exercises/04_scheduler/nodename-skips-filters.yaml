wrong:
  - name: names the other node
    from_solution: true
    replace:
      deployment.yaml: {"      nodeSelector:": "      nodeName: worker-3\n      nodeSelector:"}
    fails: was placed by the scheduler
  - name: only removes nodeName
    replace:
      deployment.yaml: {"      nodeName: worker-2\n": ""}
    fails: just the workers with an SSD
  - name: selects one host
    from_solution: true
    replace:
      deployment.yaml: {"disk: ssd": "kubernetes.io/hostname: worker-3"}
    fails: just the workers with an SSD
  - name: lists today's SSD nodes by name
    replace:
      deployment.yaml:
        "nodeName: worker-2": >-
          affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms:
          [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-2, worker-3]}]}]}}}
    fails: just the workers with an SSD
right:
  - name: required node affinity
    replace:
      deployment.yaml:
        "nodeName: worker-2": >-
          affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution:
          {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: In, values: [ssd]}]}]}}}
