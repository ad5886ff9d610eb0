# Not in the cluster yet. Replace the word in capitals, then save to create it.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: NAME
spec:
  storageClassName: local-disk
  accessModes:
    - ReadWriteOnce
  resources:
    requests:
      storage: 1Gi
