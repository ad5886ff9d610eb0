wrong:
  - name: forgets the init container
    replace:
      ledger.yaml: {"limits:": "limits:\n          cpu: 250m"}
    fails: is in the Guaranteed class
  - name: removes the init container
    replace:
      ledger.yaml:
        "limits:": "limits:\n          cpu: 250m"
        "  initContainers:\n    - name: prepare\n      image: busybox:1.37\n      command: [echo, prepared]\n": ""
    fails: images and commands
right:
  - name: limits alone on the init container
    replace:
      ledger.yaml:
        "limits:": "limits:\n          cpu: 250m"
        "[echo, prepared]": "[echo, prepared]\n      resources: {limits: {cpu: 250m, memory: 64Mi}}"
