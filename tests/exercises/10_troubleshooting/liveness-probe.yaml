wrong:
  - name: removes the liveness probe
    run: |
      kubectl patch deployment catalogue --type=json \
        -p '[{"op": "remove", "path": "/spec/template/spec/containers/0/livenessProbe"}]'
    fails: keeps its liveness probe
  - name: makes the probe slow to act
    replace:
      deployment.yaml: {"failureThreshold: 2": "failureThreshold: 30"}
    fails: within 6 seconds
  - name: only makes the killing slower
    replace:
      deployment.yaml: {"      terminationGracePeriodSeconds: 1\n": ""}
    then: kubectl rollout status deployment catalogue
    observe: 3
    fails: never killed or restarted
right:
  - name: delays the first probe
    replace:
      deployment.yaml: {"failureThreshold: 2": "failureThreshold: 2\n            initialDelaySeconds: 30"}
