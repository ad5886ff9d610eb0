apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
spec:
  replicas: 1
  selector:
    matchLabels:
      app: checkout
  template:
    metadata:
      labels:
        app: checkout
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: checkout
          image: nginx:1.29-alpine
          resources:
            requests:
              cpu: "1"
