apiVersion: v1
kind: Pod
metadata:
  name: trainer
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: train
      image: nginx:1.29-alpine
      resources:
        requests:
          nvidia.com/gpu: 1.5
