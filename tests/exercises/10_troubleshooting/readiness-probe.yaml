wrong:
  - name: probes a page that is always there
    from_solution: true
    replace:
      deployment.yaml: {"path: /open": "path: /"}
    then: |
      kubectl rollout status deployment shop
      kubectl exec deployment/shop -- rm open
    observe: 5
    fails: is not ready where it is closed
  - name: closes a pod and leaves the probe broken
    run: kubectl exec deployment/shop -- rm open
    fails: is ready wherever it is open
