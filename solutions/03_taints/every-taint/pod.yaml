apiVersion: v1
kind: Pod
metadata:
  name: simulation
spec:
  nodeSelector:
    kubernetes.io/hostname: worker-3
  tolerations:
    - key: disk
      value: scratch
      effect: NoSchedule
    - key: spot
      operator: Exists
      effect: NoSchedule
    - key: team
      value: research
      effect: NoSchedule
  containers:
    - name: simulation
      image: nginx:1.29-alpine
  terminationGracePeriodSeconds: 1
