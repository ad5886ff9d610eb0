apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: nginx:1.29-alpine
      env:
        - name: GREETING
          value: ahoy
