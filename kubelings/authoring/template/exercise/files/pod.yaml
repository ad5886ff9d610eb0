apiVersion: v1
kind: Pod
metadata:
  name: greeter
spec:
  nodeSelector:
    disk: sdd
  containers:
    - name: web
      image: nginx:1.29-alpine
