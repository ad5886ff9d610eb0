addon: {name: gpu, nvidia: worker-2}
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
