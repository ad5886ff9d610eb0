nodes:
  worker-1: {labels: {pool: general, disk: ssd}, cordon: true}
  worker-2:
    labels: {pool: payments, disk: hdd}
    taints: ["compliance=pci:NoSchedule"]
  worker-3: {labels: {pool: general, disk: ssd}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: uploads}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local-disk
  persistentVolumeReclaimPolicy: Retain
  hostPath: {path: /var/local/kubelings/uploads, type: DirectoryOrCreate}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-3]}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: uploads-data
spec:
  storageClassName: local-disk
  accessModes:
    - ReadWriteOnce
  resources:
    requests:
      storage: 1Gi
---
apply: billing.yaml
---
apply: cache.yaml
---
apply: mailer.yaml
---
apply: search.yaml
---
apply: uploads.yaml
---
wait: claim_is_bound
