wrong:
  - name: takes out only the added metrics
    run: |
      kubectl -n kube-system patch configmap node-readiness-condition-gpu-metrics \
        -p '{"data":{"metrics.yaml":"disabledMetrics: [DCGM_FI_DEV_XID_ERRORS]"}}'
    fails: Every default metric
  - name: leaves the override malformed
    run: |
      kubectl -n kube-system patch configmap node-readiness-condition-gpu-metrics \
        -p '{"data":{"metrics.yaml":"defaults"}}'
    observe: 2
    fails: worker-2 is back in service
right:
  - name: empties both lists
    run: |
      kubectl -n kube-system patch configmap node-readiness-condition-gpu-metrics \
        -p '{"data":{"metrics.yaml":"additionalMetrics: []\ndisabledMetrics: []"}}'
