apiVersion: v1
kind: Namespace
metadata: {name: warehouse}
---
apiVersion: v1
kind: Service
metadata: {name: stock, namespace: warehouse}
spec:
  # Fixed, so that an answer which DNS has cached is still right after a reset.
  clusterIP: 10.96.0.80
  selector: {app: stock}
  ports:
    - {port: 80, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: stock, namespace: warehouse}
spec:
  selector:
    matchLabels: {app: stock}
  template:
    metadata:
      labels: {app: stock}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: stock
          image: busybox:1.37
          workingDir: /tmp
          command: [sh, -c, 'echo "12 in stock, says $HOSTNAME" >index.html; exec httpd -f -p 8080']
---
apply: shop.yaml
