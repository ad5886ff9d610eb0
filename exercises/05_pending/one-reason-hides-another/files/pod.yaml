apiVersion: v1
kind: Pod
metadata:
  name: indexer
spec:
  nodeSelector:
    disk: ssd
  terminationGracePeriodSeconds: 1
  containers:
    - name: indexer
      image: nginx:1.29-alpine
      resources:
        requests:
          memory: 900Mi
