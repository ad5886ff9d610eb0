apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: shop
value: 1000
---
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
      priorityClassName: shop
      terminationGracePeriodSeconds: 1
      containers:
        - name: checkout
          image: nginx:1.29-alpine
          resources:
            requests:
              cpu: "1"
