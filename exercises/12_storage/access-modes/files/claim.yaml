# Not in the cluster yet. Replace the word in capitals, then save to create it.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: ledger-new
spec:
  storageClassName: ssd
  accessModes:
    - MODE
  resources:
    requests:
      storage: 1Gi
