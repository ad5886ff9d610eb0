apiVersion: apps/v1
kind: Deployment
metadata:
  name: till
spec:
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: till
  template:
    metadata:
      labels:
        app: till
    spec:
      terminationGracePeriodSeconds: 1
      nodeSelector:
        kubernetes.io/hostname: worker-1
      containers:
        - name: till
          image: nginx:1.29-alpine
          env:
            - name: RELEASE
              value: v2
          ports:
            - containerPort: 80
              hostPort: 8080
