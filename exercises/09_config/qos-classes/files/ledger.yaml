apiVersion: v1
kind: Pod
metadata:
  name: ledger
spec:
  terminationGracePeriodSeconds: 1
  initContainers:
    - name: prepare
      image: busybox:1.37
      command: [echo, prepared]
  containers:
    - name: ledger
      image: nginx:1.29-alpine
      resources:
        requests:
          cpu: 250m
          memory: 256Mi
        limits:
          memory: 256Mi
