apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
spec:
  replicas: 1
  selector:
    matchLabels:
      app: search
  template:
    metadata:
      labels:
        app: search
    spec:
      nodeSelector:
        disk: sdd
      terminationGracePeriodSeconds: 1
      containers:
        - name: search
          image: nginx:1.29-alpine
