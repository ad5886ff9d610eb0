apiVersion: v1
kind: Pod
metadata:
  name: agent
spec:
  nodeSelector:
    kubernetes.io/hostname: worker-1
  tolerations:
    - key: maintenance
      value: firmware
      effect: NoExecute
  containers:
    - name: agent
      image: nginx:1.29-alpine
  terminationGracePeriodSeconds: 1
