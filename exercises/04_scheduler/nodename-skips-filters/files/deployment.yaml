apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders
spec:
  replicas: 1
  selector:
    matchLabels:
      app: orders
  template:
    metadata:
      labels:
        app: orders
    spec:
      nodeName: worker-2
      terminationGracePeriodSeconds: 1
      containers:
        - name: orders
          image: nginx:1.29-alpine
