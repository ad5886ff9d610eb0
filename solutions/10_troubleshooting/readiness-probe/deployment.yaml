apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  replicas: 2
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: shop
          image: nginx:1.29-alpine
          workingDir: /usr/share/nginx/html
          command: [sh, -c, "echo ok >open; exec nginx -g 'daemon off;'"]
          ports:
            - name: http
              containerPort: 80
          readinessProbe:
            httpGet:
              path: /open
              port: http
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 2
