apiVersion: apps/v1
kind: Deployment
metadata:
  name: sessions
spec:
  replicas: 1
  selector:
    matchLabels:
      app: sessions
  template:
    metadata:
      labels:
        app: sessions
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: sessions
          image: nginx:1.29-alpine
          resources:
            requests:
              memory: 400M
