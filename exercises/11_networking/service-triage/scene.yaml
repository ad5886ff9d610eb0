apiVersion: apps/v1
kind: Deployment
metadata: {name: shop}
spec:
  replicas: 2
  selector:
    matchLabels: {app: shop, track: live}
  template:
    metadata:
      labels: {app: shop, track: live, version: v4}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - {name: web, image: "nginx:1.29-alpine"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: preview}
spec:
  selector:
    matchLabels: {app: shop, track: preview}
  template:
    metadata:
      labels: {app: shop, track: preview, version: v5}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - {name: web, image: "nginx:1.29-alpine"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: payments}
spec:
  selector:
    matchLabels: {app: payments}
  template:
    metadata:
      labels: {app: payments, version: v2}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: payments
          image: busybox:1.37
          workingDir: /tmp
          command: [sh, -c, "echo paid >index.html; exec httpd -f -p 8080"]
          ports:
            - {name: api, containerPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: stock}
spec:
  selector:
    matchLabels: {app: stock}
  template:
    metadata:
      labels: {app: stock, version: v7}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - {name: stock, image: "nginx:1.29-alpine"}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: queue}
spec:
  replicas: 2
  serviceName: queue
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: queue}
  template:
    metadata:
      labels: {app: queue, version: v1}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - {name: queue, image: "nginx:1.29-alpine"}
---
apply: shop.yaml
---
apply: payments.yaml
---
apply: stock.yaml
---
apply: queue.yaml
