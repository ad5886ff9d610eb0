apiVersion: v1
kind: Pod
metadata:
  name: db
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - key: disk
                operator: In
                values: [ssd]
              - key: rack
                operator: In
                values: [r1]
          - matchExpressions:
              - key: disk
                operator: In
                values: [nvme]
  terminationGracePeriodSeconds: 1
  containers:
    - name: db
      image: nginx:1.29-alpine
