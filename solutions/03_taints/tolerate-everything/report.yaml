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
        - key: workload
          value: gpu
          effect: NoSchedule
      containers:
        - name: report
          image: nginx:1.29-alpine
      terminationGracePeriodSeconds: 1
