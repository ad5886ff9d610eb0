apiVersion: v1
kind: Pod
metadata:
  name: manual-sched
spec:
  schedulerName: manual
  terminationGracePeriodSeconds: 1
  containers:
    - name: manual-sched
      image: nginx:1.29-alpine
