apiVersion: v1
kind: Pod
metadata:
  name: rescue
spec:
  # Stands in for a scheduler that is down. Leave it.
  schedulerName: out-of-order
  terminationGracePeriodSeconds: 1
  containers:
    - name: rescue
      image: nginx:1.29-alpine
