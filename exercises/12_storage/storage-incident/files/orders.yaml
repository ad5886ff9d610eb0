apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: orders
spec:
  storageClassName: ssd
  accessModes:
    - ReadWriteOnce
  resources:
    requests:
      storage: 1Gi
