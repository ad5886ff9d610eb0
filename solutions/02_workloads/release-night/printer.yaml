apiVersion: apps/v1
kind: Deployment
metadata:
  name: printer
spec:
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: printer
  template:
    metadata:
      labels:
        app: printer
    spec:
      terminationGracePeriodSeconds: 1
      nodeSelector:
        kubernetes.io/hostname: worker-2
      containers:
        - name: printer
          image: nginx:1.29-alpine
          env:
            - name: RELEASE
              value: "2.2"
          ports:
            - containerPort: 80
              hostPort: 8631
