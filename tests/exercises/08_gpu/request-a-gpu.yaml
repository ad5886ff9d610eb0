wrong:
  - name: rounds down
    from_solution: true
    replace:
      pod.yaml: {"gpu: 2": "gpu: 1"}
    fails: fewest cards
  - name: requests less than the limit
    from_solution: true
    replace:
      pod.yaml: {"        limits:": "        requests: {nvidia.com/gpu: 1}\n        limits:"}
    fails: pod.yaml is valid
  - name: forgets the toleration
    replace:
      pod.yaml: {"requests:": "limits:", "1.5": "2"}
    fails: runs on worker-2
right:
  - name: an equal request, and a toleration with no operator
    from_solution: true
    replace:
      pod.yaml:
        "        limits:": "        requests: {nvidia.com/gpu: 2}\n        limits:"
        "      operator: Exists\n": ""
