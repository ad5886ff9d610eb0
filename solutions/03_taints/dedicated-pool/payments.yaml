apiVersion: apps/v1
kind: Deployment
metadata:
  name: payments
spec:
  replicas: 2
  selector:
    matchLabels:
      app: payments
  template:
    metadata:
      labels:
        app: payments
    spec:
      tolerations:
        - key: pool
          value: payments
          effect: NoSchedule
      nodeSelector:
        pool: payments
      containers:
        - name: payments
          image: nginx:1.29-alpine
      terminationGracePeriodSeconds: 1
