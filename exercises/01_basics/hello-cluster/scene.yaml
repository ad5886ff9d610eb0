apiVersion: v1
kind: Pod
metadata: {name: hello}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: web, image: "nginx:1.29-alpine"}]
---
apiVersion: v1
kind: Pod
metadata: {name: goodbye}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: web, image: "nginx:1.29-alpine"}]
