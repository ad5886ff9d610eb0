apiVersion: v1
kind: Pod
metadata:
  name: receipts
spec:
  containers:
    - name: receipts
      image: nginx:1.29-alpine
  env:
    - name: SEND
      value: true
