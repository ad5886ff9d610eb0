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
  - name: writes the class into the status, and leaves out a limit
    run: |
      kubectl patch pod ledger --dry-run=client -o json --type=json -p '[
        {"op": "add", "path": "/status/qosClass", "value": "Guaranteed"},
        {"op": "add", "path": "/spec/initContainers/0/resources",
         "value": {"limits": {"cpu": "250m", "memory": "64Mi"}}}]' | kubectl replace --force -f -
      kubectl get pod ledger -o jsonpath='{.status.qosClass}' | grep Guaranteed
    fails: is in the Guaranteed class
  - name: edits an exported pod, which keeps its old class
    run: |
      kubectl patch pod ledger --dry-run=client -o json --type=json -p '[
        {"op": "add", "path": "/spec/containers/0/resources/limits/cpu", "value": "250m"},
        {"op": "add", "path": "/spec/initContainers/0/resources",
         "value": {"limits": {"cpu": "250m", "memory": "64Mi"}}}]' | kubectl replace --force -f -
      kubectl get pod ledger -o jsonpath='{.status.qosClass}' | grep Burstable
    fails: is in the Guaranteed class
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
