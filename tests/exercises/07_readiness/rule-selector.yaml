wrong:
  - name: deletes the rule
    run: kubectl delete nrr gpu-driver
    fails: A rule fences worker-3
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
