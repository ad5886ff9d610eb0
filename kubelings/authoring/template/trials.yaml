wrong:
  - name: labels a node with the typo
    run: kubectl label node worker-1 disk=sdd --overwrite
    fails: labels of the nodes
  - name: drops the selector
    replace:
      pod.yaml: {"  nodeSelector:\n    disk: sdd\n": ""}
    fails: only where the disk is
right:
  - name: selects the node by its name
    replace:
      pod.yaml: {"disk: sdd": "kubernetes.io/hostname: worker-1"}
