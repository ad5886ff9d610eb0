apply: ledger.yaml
---
apiVersion: v1
kind: Pod
metadata: {name: scratch}
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: scratch
      image: nginx:1.29-alpine
