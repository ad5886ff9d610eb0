apiVersion: v1
kind: Pod
metadata:
  name: gpu-train
spec:
  nodeSelector:
    workload: gpu
  tolerations:
    - key: workload
      operator: Equal
      value: gpu
      effect: NoSchedule
  containers:
    - name: train
      image: nginx:1.29-alpine
  terminationGracePeriodSeconds: 1
