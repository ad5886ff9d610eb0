apiVersion: v1
kind: Pod
metadata:
  name: import-orders
spec:
  schedulingGates:
    - name: example.com/quota
  terminationGracePeriodSeconds: 1
  containers:
    - name: import-orders
      image: nginx:1.29-alpine
---
apiVersion: v1
kind: Pod
metadata:
  name: import-refunds
spec:
  schedulingGates:
    - name: example.com/legal-review
    - name: example.com/quota
  terminationGracePeriodSeconds: 1
  containers:
    - name: import-refunds
      image: nginx:1.29-alpine
