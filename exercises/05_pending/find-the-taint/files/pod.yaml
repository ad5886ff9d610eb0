apiVersion: v1
kind: Pod
metadata:
  name: ledger
spec:
  nodeSelector:
    pool: payments
  terminationGracePeriodSeconds: 1
  containers:
    - name: ledger
      image: nginx:1.29-alpine
