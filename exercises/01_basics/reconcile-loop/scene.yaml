apiVersion: apps/v1
kind: Deployment
metadata: {name: old-shop}
spec:
  replicas: 2
  selector: {matchLabels: {app: old-shop}}
  template:
    metadata: {labels: {app: old-shop}}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: web, image: "nginx:1.29-alpine"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: new-shop}
spec:
  replicas: 1
  selector: {matchLabels: {app: new-shop}}
  template:
    metadata: {labels: {app: new-shop}}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: web, image: "nginx:1.29-alpine"}]
