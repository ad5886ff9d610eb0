apiVersion: apps/v1
kind: Deployment
metadata: {name: shop}
spec:
  replicas: 2
  selector:
    matchLabels: {app: shop, role: web}
  template:
    metadata:
      labels: {app: shop, role: web, version: v2}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - {name: web, image: "nginx:1.29-alpine"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: mailer}
spec:
  selector:
    matchLabels: {app: shop, role: mail}
  template:
    metadata:
      labels: {app: shop, role: mail, version: v2}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - {name: mail, image: "busybox:1.37", command: [sleep, infinity]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: blog}
spec:
  selector:
    matchLabels: {app: blog, role: web}
  template:
    metadata:
      labels: {app: blog, role: web, version: v1}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - {name: web, image: "nginx:1.29-alpine"}
---
apply: service.yaml
