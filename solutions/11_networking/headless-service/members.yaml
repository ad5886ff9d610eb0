apiVersion: v1
kind: Service
metadata:
  name: db-members
spec:
  clusterIP: None
  selector:
    app: db
  ports:
    - name: db
      port: 80
