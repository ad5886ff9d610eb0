nodes:
  worker-1: {labels: {maintenance: in-progress}, cordon: true}
  worker-3: {labels: {maintenance: done}, cordon: true}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: web
          image: nginx:1.29-alpine
          resources:
            requests:
              cpu: 900m
