addon: {name: gpu, nvidia: worker-2}
---
gpu: {node: worker-2, card: 0, xid: 13}
---
gpu: {node: worker-2, card: 2, xid: 94}
---
gpu: {node: worker-2, card: 1, xid: 79}
---
gpu: {node: worker-2, card: 3, xid: 48}
---
apiVersion: v1
kind: Pod
metadata: {name: render}
spec:
  terminationGracePeriodSeconds: 1
  tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]
  containers: [{name: render, image: "nginx:1.29-alpine", resources: {limits: {nvidia.com/gpu: 1}}}]
