apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
spec:
  selector:
    matchLabels:
      app: search
  template:
    metadata:
      labels:
        app: search
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: search
          image: python:3.13-slim
          command:
            - python3
            - -uc
            - |
              import time
              index = []
              for size in range(10, 90, 10):
                  index.append(b"x" * 10 * 2**20)
                  print(f"loaded {size} of 80 MiB")
                  time.sleep(0.2)
              print("ready to search")
              while True:
                  time.sleep(3600)
          resources:
            requests:
              memory: 32Mi
            limits:
              memory: 48Mi
