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
  - name: gives the init container a token limit
    replace:
      ledger.yaml:
        "limits:": "limits:\n          cpu: 250m"
        "[echo, prepared]": "[echo, prepared]\n      resources: {limits: {cpu: 100m, memory: 32Mi}}"
    fails: allows container prepare
right:
  - name: figures for the pod as a whole
    replace:
      ledger.yaml:
        "  initContainers:": |2-
            resources:
              requests: {cpu: 250m, memory: 256Mi}
              limits: {cpu: 250m, memory: 256Mi}
            initContainers:
  - name: limits alone on the init container
    replace:
      ledger.yaml:
        "limits:": "limits:\n          cpu: 250m"
        "[echo, prepared]": "[echo, prepared]\n      resources: {limits: {cpu: 250m, memory: 64Mi}}"
