apiVersion: v1
kind: pod
metadata:
  name: shop
spec:
  containers:
    - name: Shop_Front
      image: nginx:1.29-alpine
      env:
        - name: WORKERS
          value: 4
  ports:
    - containerPort: 80
