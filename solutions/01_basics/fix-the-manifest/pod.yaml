apiVersion: v1
kind: Pod
metadata:
  name: shop
spec:
  containers:
    - name: shop-front
      image: nginx:1.29-alpine
      env:
        - name: WORKERS
          value: "4"
      ports:
        - containerPort: 80
