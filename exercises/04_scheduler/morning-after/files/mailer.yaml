apiVersion: apps/v1
kind: Deployment
metadata:
  name: mailer
spec:
  replicas: 2
  selector:
    matchLabels:
      app: mailer
  template:
    metadata:
      labels:
        app: mailer
    spec:
      schedulerName: stopgap
      terminationGracePeriodSeconds: 1
      containers:
        - name: mailer
          image: nginx:1.29-alpine
