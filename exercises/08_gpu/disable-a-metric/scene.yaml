apply: override.yaml
---
addon: {name: gpu, nvidia: worker-2}
---
gpu: {node: worker-2, card: 1, metric: DCGM_FI_DEV_ECC_DBE_AGG_TOTAL, value: 3, lasting: true}
---
apiVersion: v1
kind: Pod
metadata: {name: render}
spec:
  terminationGracePeriodSeconds: 1
  tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]
  containers: [{name: render, image: "nginx:1.29-alpine", resources: {limits: {nvidia.com/gpu: 1}}}]
