apiVersion: v1
kind: Pod
metadata:
  name: plain-web
spec:
  nodeSelector:
    kubernetes.io/hostname: worker-2
  containers:
    - name: web
      image: nginx:1.29-alpine
