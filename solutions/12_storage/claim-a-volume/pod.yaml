apiVersion: v1
kind: Pod
metadata:
  name: gallery
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: gallery
      image: nginx:1.29-alpine
      volumeMounts:
        - name: data
          mountPath: /data
  volumes:
    - name: data
      persistentVolumeClaim:
        claimName: photos
