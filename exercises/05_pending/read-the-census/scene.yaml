nodes:
  worker-1: {labels: {disk: ssd}}
  worker-2: {labels: {disk: hdd}}
  worker-3: {labels: {disk: hdd}, cordon: true}
---
apiVersion: v1
kind: Pod
metadata:
  name: database
spec:
  nodeName: worker-1
  terminationGracePeriodSeconds: 1
  containers:
    - name: database
      image: nginx:1.29-alpine
      resources:
        requests:
          cpu: 900m
          memory: 1500Mi
---
wait: database_is_running
---
apiVersion: v1
kind: Pod
metadata:
  name: analytics
spec:
  nodeSelector:
    disk: ssd
  terminationGracePeriodSeconds: 1
  containers:
    - name: analytics
      image: nginx:1.29-alpine
      resources:
        requests:
          cpu: 800m
          memory: 1Gi
