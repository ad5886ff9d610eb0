apiVersion: v1
kind: Pod
metadata: {name: shop-a, labels: {app: shop}}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: web, image: "nginx:1.29-alpine"}]
---
apiVersion: v1
kind: Pod
metadata: {name: shop-b, labels: {app: shop}}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: web, image: "nginx:1.29-alpine"}]
