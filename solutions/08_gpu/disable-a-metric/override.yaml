apiVersion: v1
kind: ConfigMap
metadata:
  name: node-readiness-condition-gpu-metrics
  namespace: kube-system
data:
  metrics.yaml: |
    additionalMetrics:
      - DCGM_FI_DEV_PCIE_REPLAY_COUNTER
    disabledMetrics:
      - DCGM_FI_DEV_ECC_DBE_AGG_TOTAL
