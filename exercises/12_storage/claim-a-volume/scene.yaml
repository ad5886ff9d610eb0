apiVersion: v1
kind: PersistentVolume
metadata: {name: disk-a}
spec:
  capacity: {storage: 2Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: ssd
  persistentVolumeReclaimPolicy: Retain
  hostPath: {path: /var/local/kubelings/disk-a, type: DirectoryOrCreate}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-1]}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk-b}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: ssd
  persistentVolumeReclaimPolicy: Retain
  hostPath: {path: /var/local/kubelings/disk-b, type: DirectoryOrCreate}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-2]}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk-c}
spec:
  capacity: {storage: 6Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: hdd
  persistentVolumeReclaimPolicy: Retain
  hostPath: {path: /var/local/kubelings/disk-c, type: DirectoryOrCreate}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-3]}]
---
apply: claim.yaml
---
apply: pod.yaml
