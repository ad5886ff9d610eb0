apiVersion: apps/v1
kind: Deployment
metadata:
  name: reports
spec:
  replicas: 3
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: reports
  template:
    metadata:
      labels:
        app: reports
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: reports
          image: nginx:1.29-alpine
          resources:
            requests:
              cpu: 1100m
