# Saving this file does not apply it.
apiVersion: v1
kind: Pod
metadata:
  name: beacon
  namespace: kubelings
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: beacon
      image: nginx:1.29-alpine
