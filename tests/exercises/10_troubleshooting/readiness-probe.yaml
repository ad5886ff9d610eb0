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
  - name: probes the front page, and removes that too
    from_solution: true
    replace:
      deployment.yaml: {"path: /open": "path: /"}
    then: |
      kubectl rollout status deployment shop
      kubectl exec deployment/shop -- rm open index.html
    fails: has exactly one pod closed
right:
  - name: tests for the file with a command
    run: |
      kubectl patch deployment shop --type=json -p '[{"op": "replace",
        "path": "/spec/template/spec/containers/0/readinessProbe",
        "value": {"exec": {"command": ["test", "-f", "open"]},
                  "periodSeconds": 2, "timeoutSeconds": 5}}]'
      kubectl rollout status deployment shop
      kubectl exec deployment/shop -- rm open
