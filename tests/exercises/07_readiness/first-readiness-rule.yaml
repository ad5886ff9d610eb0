wrong:
  - name: taints the node by hand
    run: |
      kubectl taint node worker-2 readiness.k8s.io/network-agent:NoSchedule
      kubectl rollout restart deployment web
    fails: A rule taints worker-2
  - name: selects only the node that is faulty today
    from_solution: true
    replace:
      rule.yaml: {"pool: general": "kubernetes.io/hostname: worker-2"}
    then: bash -e "$SOLUTION/solve.sh"
    fails: Any worker is tainted
  - name: selects every node
    from_solution: true
    replace:
      rule.yaml: {"pool: general": "kubernetes.io/os: linux"}
    fails: No rule selects control-plane
  - name: lists today's workers by name
    from_solution: true
    replace:
      rule.yaml:
        "matchLabels:\n      pool: general": "matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-1, worker-2, worker-3]}]"
    then: bash -e "$SOLUTION/solve.sh"
    fails: Any worker is tainted
right:
  - name: selects by exclusion, and chooses another key
    from_solution: true
    replace:
      rule.yaml:
        "matchLabels:\n      pool: general": "matchExpressions: [{key: node-role.kubernetes.io/control-plane, operator: DoesNotExist}]"
        "k8s.io/network-agent": "k8s.io/Cilium\n    value: pending"
    then: bash -e "$SOLUTION/solve.sh"
