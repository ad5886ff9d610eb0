apiVersion: apps/v1
kind: Deployment
metadata:
  name: indexer
spec:
  replicas: 1
  selector:
    matchLabels:
      app: indexer
  template:
    metadata:
      labels:
        app: indexer
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: indexer
          image: nginx:1.29-alpine
          resources:
            requests:
              memory: 256Mi
