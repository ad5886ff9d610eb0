addon: {name: gpu, nvidia: worker-2}
---
# Harmless, and lasting: a repair leaves these, so they show whether a card has been replaced.
gpu: {node: worker-2, card: 0, metric: DCGM_FI_DEV_CORRECTABLE_REMAPPED_ROWS, value: 1, lasting: true}
---
gpu: {node: worker-2, card: 1, metric: DCGM_FI_DEV_CORRECTABLE_REMAPPED_ROWS, value: 2, lasting: true}
---
gpu: {node: worker-2, card: 2, metric: DCGM_FI_DEV_CORRECTABLE_REMAPPED_ROWS, value: 1, lasting: true}
---
gpu: {node: worker-2, card: 3, outage: http-500}
---
call: misspell_the_exporters_selector
---
apiVersion: v1
kind: Pod
metadata: {name: render}
spec:
  terminationGracePeriodSeconds: 1
  tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]
  containers: [{name: render, image: "nginx:1.29-alpine", resources: {limits: {nvidia.com/gpu: 1}}}]
