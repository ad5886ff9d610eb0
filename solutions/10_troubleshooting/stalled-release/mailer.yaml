apiVersion: apps/v1
kind: Deployment
metadata:
  name: mailer
spec:
  replicas: 1
  selector:
    matchLabels:
      app: mailer
  template:
    metadata:
      labels:
        app: mailer
    spec:
      terminationGracePeriodSeconds: 1
      initContainers:
        - name: prepare
          image: busybox:1.37
          command: [echo, prepared]
      containers:
        - name: mail
          image: busybox:1.37
          command: [sleep, infinity]
          env:
            - name: SENDER
              valueFrom:
                configMapKeyRef:
                  name: company
                  key: mail-from
