apply: reports.yaml
---
wait: reports_fills_the_workers
---
apiVersion: v1
kind: Pod
metadata:
  name: api
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: api
      image: nginx:1.29-alpine
      resources:
        requests:
          cpu: 500m
