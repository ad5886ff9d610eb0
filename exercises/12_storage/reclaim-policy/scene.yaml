apiVersion: v1
kind: PersistentVolume
metadata: {name: orders-disk}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: ssd
  persistentVolumeReclaimPolicy: Retain
  hostPath: {path: /var/local/kubelings/orders-disk, type: DirectoryOrCreate}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-1]}]
  claimRef: {namespace: kubelings, name: orders, uid: 5d0c7a52-81be-4c39-9f47-2e6b1a90d3c4}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: invoices-disk}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: ssd
  persistentVolumeReclaimPolicy: Delete
  hostPath: {path: /var/local/kubelings/invoices-disk, type: DirectoryOrCreate}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-2]}]
  claimRef: {namespace: kubelings, name: invoices}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: orders}
spec:
  storageClassName: ssd
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: invoices}
spec:
  storageClassName: ssd
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
---
apiVersion: v1
kind: Pod
metadata: {name: shop}
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: shop
      image: nginx:1.29-alpine
      volumeMounts: [{name: data, mountPath: /data}]
  volumes:
    - name: data
      persistentVolumeClaim: {claimName: orders}
