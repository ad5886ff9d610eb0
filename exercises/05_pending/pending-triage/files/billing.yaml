apiVersion: apps/v1
kind: Deployment
metadata:
  name: billing
spec:
  replicas: 1
  selector:
    matchLabels:
      app: billing
  template:
    metadata:
      labels:
        app: billing
    spec:
      nodeSelector:
        pool: payments
      tolerations:
        - key: compliance
          value: pci
          effect: NoExecute
      terminationGracePeriodSeconds: 1
      containers:
        - name: billing
          image: nginx:1.29-alpine
