apiVersion: v1
kind: PersistentVolume
metadata: {name: old-disk}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: ssd
  persistentVolumeReclaimPolicy: Retain
  hostPath: {path: /var/local/kubelings/old-disk, type: DirectoryOrCreate}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-1]}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: new-disk}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOncePod]
  storageClassName: ssd
  persistentVolumeReclaimPolicy: Retain
  hostPath: {path: /var/local/kubelings/new-disk, type: DirectoryOrCreate}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-1]}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: ledger-old}
spec:
  storageClassName: ssd
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
---
wait: old_claim_is_bound
---
apply: deployment.yaml
