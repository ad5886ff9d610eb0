wrong:
  - name: deletes the rule
    run: kubectl delete nrr gpu-driver
    fails: A GPU node is tainted
  - name: claims a driver for the node that has none
    run: |
      kubectl patch node worker-1 --subresource=status -p '{"status": {"conditions":
        [{"type": "example.com/GpuDriverReady", "status": "True"}]}}'
    fails: conditions of the nodes
  - name: takes silence for health
    replace:
      rule.yaml: {"  taint:": "      defaultStatus: \"True\"\n  taint:"}
    observe: 2
    fails: its driver is not ready
  - name: leaves out today's other nodes by name
    replace:
      rule.yaml:
        "matchLabels:\n      kubernetes.io/os: linux": "matchExpressions: [{key: kubernetes.io/hostname, operator: NotIn, values: [control-plane, worker-1]}]"
    then: kubectl wait pod/web --for=condition=Ready --timeout=60s
    fails: no other node is selected
