apiVersion: v1
kind: Pod
metadata:
  name: trainer
spec:
  terminationGracePeriodSeconds: 1
  tolerations:
    - key: nvidia.com/gpu
      operator: Exists
      effect: NoSchedule
  containers:
    - name: train
      image: nginx:1.29-alpine
      resources:
        limits:
          nvidia.com/gpu: 2
