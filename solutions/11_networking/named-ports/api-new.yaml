apiVersion: apps/v1
kind: Deployment
metadata:
  name: api-new
spec:
  replicas: 1
  selector:
    matchLabels:
      app: api
      edition: new
  template:
    metadata:
      labels:
        app: api
        edition: new
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: api
          image: busybox:1.37
          workingDir: /tmp
          command: [sh, -c, "echo new >index.html; exec httpd -f -p 8080"]
          ports:
            - name: http
              containerPort: 8080
