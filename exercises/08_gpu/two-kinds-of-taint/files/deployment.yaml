apiVersion: apps/v1
kind: Deployment
metadata:
  name: inference
spec:
  replicas: 1
  selector:
    matchLabels:
      app: inference
  template:
    metadata:
      labels:
        app: inference
    spec:
      terminationGracePeriodSeconds: 1
      tolerations:
        - operator: Exists
          effect: NoSchedule
      containers:
        - name: serve
          image: nginx:1.29-alpine
          resources:
            limits:
              nvidia.com/gpu: 1
