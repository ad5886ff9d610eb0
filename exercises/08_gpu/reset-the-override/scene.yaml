apiVersion: v1
kind: ConfigMap
metadata: {name: node-readiness-condition-gpu-metrics, namespace: kube-system}
data:
  metrics.yaml: |
    additionalMetrics:
      - DCGM_FI_DEV_GPU_TEMP
      - GPU_HEALTH
    disabledMetrics:
      - DCGM_FI_DEV_XID_ERRORS
---
addon: {name: gpu, nvidia: worker-2, amd: worker-3}
