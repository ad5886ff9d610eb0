apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: thumbnails
spec:
  storageClassName: local
  accessModes:
    - ReadWriteOnce
  resources:
    requests:
      storage: 1Gi
