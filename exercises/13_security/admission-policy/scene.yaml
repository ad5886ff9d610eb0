apiVersion: v1
kind: Pod
metadata: {name: tenant}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: web, image: "nginx:1.29-alpine"}]
---
apply: policy.yaml
