apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
spec:
  replicas: 2
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: checkout
  template:
    metadata:
      labels:
        app: checkout
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: checkout
          image: nginx:1.29-alpine
          env:
            - name: DB_HOST
              valueFrom:
                configMapKeyRef:
                  name: platform
                  key: live-db-host
          volumeMounts:
            - name: bank
              mountPath: /etc/bank
              readOnly: true
          resources:
            limits:
              cpu: 200m
              memory: 128Mi
        - name: audit
          image: busybox:1.37
          command: [sleep, infinity]
          resources:
            limits:
              cpu: 50m
              memory: 32Mi
      volumes:
        - name: bank
          secret:
            secretName: bank
