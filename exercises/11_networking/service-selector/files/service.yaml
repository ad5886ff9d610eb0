apiVersion: v1
kind: Service
metadata:
  name: shop
spec:
  selector:
    app: shop
    version: v1
  ports:
    - name: web
      port: 80
