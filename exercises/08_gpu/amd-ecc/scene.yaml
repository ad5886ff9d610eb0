addon: {name: gpu, amd: worker-3}
---
gpu: {node: worker-3, card: 0, metric: gpu_ecc_correct_umc, value: 4182}
---
gpu: {node: worker-3, card: 0, metric: gpu_ecc_correct_total, value: 4182}
---
gpu: {node: worker-3, card: 2, metric: gpu_ecc_uncorrect_gfx, value: 1}
---
gpu: {node: worker-3, card: 2, metric: gpu_ecc_uncorrect_total, value: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: simulate}
spec:
  terminationGracePeriodSeconds: 1
  tolerations: [{key: amd.com/gpu, operator: Exists, effect: NoSchedule}]
  containers: [{name: simulate, image: "nginx:1.29-alpine", resources: {limits: {amd.com/gpu: 1}}}]
