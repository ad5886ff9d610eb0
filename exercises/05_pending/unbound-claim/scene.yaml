apiVersion: v1
kind: PersistentVolume
metadata: {name: records}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local-disk
  persistentVolumeReclaimPolicy: Retain
  hostPath: {path: /var/local/kubelings/records, type: DirectoryOrCreate}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-3]}]
---
apply: pod.yaml
