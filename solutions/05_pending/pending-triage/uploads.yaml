apiVersion: apps/v1
kind: Deployment
metadata:
  name: uploads
spec:
  replicas: 1
  selector:
    matchLabels:
      app: uploads
  template:
    metadata:
      labels:
        app: uploads
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: uploads
          image: nginx:1.29-alpine
          volumeMounts:
            - name: data
              mountPath: /data
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: uploads-data
