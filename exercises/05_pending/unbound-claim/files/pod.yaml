apiVersion: v1
kind: Pod
metadata:
  name: archive
spec:
  nodeSelector:
    kubernetes.io/hostname: worker-1
  terminationGracePeriodSeconds: 1
  containers:
    - name: archive
      image: nginx:1.29-alpine
      volumeMounts:
        - name: data
          mountPath: /data
  volumes:
    - name: data
      persistentVolumeClaim:
        claimName: archive-data
