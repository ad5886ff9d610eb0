wrong:
  - name: leaves it nowhere to write
    from_solution: true
    replace:
      pod.yaml: {"mountPath: /data": "mountPath: /scratch"}
    fails: writes /data/ticks
  - name: drops only one capability
    from_solution: true
    replace:
      pod.yaml: {"- ALL": "- NET_RAW"}
    fails: no capabilities
  - name: writes to a folder of the node's
    from_solution: true
    replace:
      pod.yaml: {"emptyDir: {}": "hostPath: {path: /tmp}"}
    fails: no folder of the node's
right:
  - name: sets the user for the whole pod
    from_solution: true
    replace:
      pod.yaml:
        "        runAsUser: 10001\n": ""
        "  containers:": "  securityContext: {runAsUser: 10001, runAsNonRoot: true}\n  containers:"
