apiVersion: v1
kind: Service
metadata:
  name: shop
spec:
  selector:
    app: shop
    role: web
  ports:
    - name: web
      port: 80
