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
      resources:
        requests:
          cpu: 250m
          memory: 64Mi
        limits:
          cpu: 250m
          memory: 64Mi
  containers:
    - name: ledger
      image: nginx:1.29-alpine
      resources:
        requests:
          cpu: 250m
          memory: 256Mi
        limits:
          cpu: 250m
          memory: 256Mi
