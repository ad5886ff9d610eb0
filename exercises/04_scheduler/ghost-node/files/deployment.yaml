apiVersion: apps/v1
kind: Deployment
metadata:
  name: licence-server
spec:
  replicas: 1
  selector:
    matchLabels:
      app: licence-server
  template:
    metadata:
      labels:
        app: licence-server
    spec:
      nodeName: worker3
      terminationGracePeriodSeconds: 1
      containers:
        - name: licence-server
          image: nginx:1.29-alpine
