apiVersion: apps/v1
kind: Deployment
metadata: {name: tickets}
spec:
  selector:
    matchLabels: {app: tickets}
  template:
    metadata:
      labels: {app: tickets}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: tickets
          image: busybox:1.37
          workingDir: /tmp
          command: [sh, -c, 'echo "Hello from $HOSTNAME" >index.html; exec httpd -f -p 8080']
          ports:
            - containerPort: 8080
---
apply: service.yaml
---
apiVersion: v1
kind: Pod
metadata: {name: client}
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: client
      image: busybox:1.37
      command: [sleep, infinity]
