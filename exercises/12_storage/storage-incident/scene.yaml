apply: class.yaml
---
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
  claimRef: {namespace: kubelings, name: orders, uid: 0b6f3c1e-57d2-4a8e-b1c4-93e7d2a06f58}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: spare-disk}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: ssd
  persistentVolumeReclaimPolicy: Retain
  hostPath: {path: /var/local/kubelings/spare-disk, type: DirectoryOrCreate}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-2]}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: ledger-disk}
spec:
  capacity: {storage: 4Gi}
  accessModes: [ReadWriteOncePod]
  storageClassName: ssd
  persistentVolumeReclaimPolicy: Delete
  hostPath: {path: /var/local/kubelings/ledger-disk, type: DirectoryOrCreate}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-2]}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local-1}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  persistentVolumeReclaimPolicy: Retain
  hostPath: {path: /var/local/kubelings/local-1, type: DirectoryOrCreate}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-1]}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local-2}
spec:
  capacity: {storage: 2Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  persistentVolumeReclaimPolicy: Retain
  hostPath: {path: /var/local/kubelings/local-2, type: DirectoryOrCreate}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-2]}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local-3}
spec:
  capacity: {storage: 3Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  persistentVolumeReclaimPolicy: Retain
  hostPath: {path: /var/local/kubelings/local-3, type: DirectoryOrCreate}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-3]}]
---
wait: disks_are_ready
---
apply: orders.yaml
---
apply: ledger.yaml
---
apply: thumbnails.yaml
---
wait: claims_are_bound
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders}
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: orders}
  template:
    metadata:
      labels: {app: orders}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: orders
          image: nginx:1.29-alpine
          volumeMounts: [{name: data, mountPath: /data}]
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: orders}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ledger}
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: ledger}
  template:
    metadata:
      labels: {app: ledger}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: ledger
          image: nginx:1.29-alpine
          volumeMounts: [{name: data, mountPath: /data}]
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: ledger}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: thumbnails}
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: thumbnails}
  template:
    metadata:
      labels: {app: thumbnails}
    spec:
      nodeSelector: {kubernetes.io/hostname: worker-3}
      terminationGracePeriodSeconds: 1
      containers:
        - name: thumbnails
          image: nginx:1.29-alpine
          volumeMounts: [{name: data, mountPath: /data}]
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: thumbnails}
