wrong:
  - name: gives each expression a term of its own
    from_solution: true
    replace:
      pod.yaml: {"              - key: rack": "          - matchExpressions:\n              - key: rack"}
    fails: and not on worker-2
  - name: takes any fast disk in any of today's racks
    replace:
      pod.yaml: {"[ssd]": "[ssd, nvme]", "[nvme]": "[ssd, nvme]", "[r1]": "[r1, r2]"}
    fails: would judge a new node
  - name: asks that an NVMe node be in some rack
    from_solution: true
    replace:
      pod.yaml: {"[nvme]": "[nvme]\n              - {key: rack, operator: Exists}"}
    fails: would judge a new node
right:
  - name: lets the first term take either disk
    from_solution: true
    replace:
      pod.yaml: {"[ssd]": "[ssd, nvme]"}
