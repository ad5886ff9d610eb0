apiVersion: v1
kind: Pod
metadata:
  name: encoder
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: encoder
      image: nginx:1.29-alpine
      resources:
        requests:
          cpu: 1000m
