apiVersion: v1
kind: Pod
metadata:
  name: gallery
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: gallery
      image: nginx:1.29-alpine
