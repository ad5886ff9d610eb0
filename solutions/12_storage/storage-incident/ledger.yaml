apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: ledger
spec:
  storageClassName: ssd
  accessModes:
    - ReadWriteOncePod
  resources:
    requests:
      storage: 4Gi
