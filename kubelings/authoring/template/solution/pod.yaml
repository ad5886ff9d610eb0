apiVersion: v1
kind: Pod
metadata:
  name: greeter
spec:
  nodeSelector:
    disk: ssd
  containers:
    - name: web
      image: nginx:1.29-alpine
