apiVersion: apps/v1
kind: Deployment
metadata:
  name: report
spec:
  replicas: 4
  selector:
    matchLabels:
      app: report
  template:
    metadata:
      labels:
        app: report
    spec:
      tolerations:
        - operator: Exists
      containers:
        - name: report
          image: nginx:1.29-alpine
      terminationGracePeriodSeconds: 1
