apiVersion: apps/v1
kind: Deployment
metadata:
  name: cache
spec:
  replicas: 1
  selector:
    matchLabels:
      app: cache
  template:
    metadata:
      labels:
        app: cache
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: cache
          image: nginx:1.29-alpine
          resources:
            requests:
              memory: 256Mi
