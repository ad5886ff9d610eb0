apiVersion: v1
kind: Pod
metadata:
  name: plain-web
spec:
  nodeSelector:
    kubernetes.io/hostname: worker-2
  tolerations:
    - key: workload
      operator: Equal
      value: gpu
      effect: NoSchedule
  containers:
    - name: web
      image: nginx:1.29-alpine
