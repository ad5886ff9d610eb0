apiVersion: v1
kind: ServiceAccount
metadata:
  name: census
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: census
spec:
  replicas: 1
  selector:
    matchLabels:
      app: census
  template:
    metadata:
      labels:
        app: census
    spec:
      serviceAccountName: census
      terminationGracePeriodSeconds: 1
      containers:
        - name: census
          image: nginx:1.29-alpine
