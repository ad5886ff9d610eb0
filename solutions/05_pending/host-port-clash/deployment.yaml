apiVersion: apps/v1
kind: Deployment
metadata:
  name: edge
spec:
  replicas: 4
  selector:
    matchLabels:
      app: edge
  template:
    metadata:
      labels:
        app: edge
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: edge
          image: nginx:1.29-alpine
          ports:
            - containerPort: 80
