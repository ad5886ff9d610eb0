apiVersion: v1
kind: Service
metadata:
  name: members
spec:
  selector:
    app: db
  ports:
    - name: db
      port: 80
