apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
spec:
  replicas: 2
  selector:
    matchLabels:
      app: checkout
  template:
    metadata:
      labels:
        app: checkout
    spec:
      schedulerName: bin-packer
      terminationGracePeriodSeconds: 1
      containers:
        - name: checkout
          image: nginx:1.29-alpine
