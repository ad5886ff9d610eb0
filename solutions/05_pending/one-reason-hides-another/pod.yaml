apiVersion: v1
kind: Pod
metadata:
  name: indexer
spec:
  nodeSelector:
    disk: ssd
  tolerations:
    - key: dedicated
      value: search
      effect: NoSchedule
  terminationGracePeriodSeconds: 1
  containers:
    - name: indexer
      image: nginx:1.29-alpine
      resources:
        requests:
          memory: 900Mi
