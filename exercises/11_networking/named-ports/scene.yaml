apiVersion: apps/v1
kind: Deployment
metadata: {name: api-old}
spec:
  selector:
    matchLabels: {app: api, edition: old}
  template:
    metadata:
      labels: {app: api, edition: old}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: api
          image: nginx:1.29-alpine
          ports:
            - {name: http, containerPort: 80}
---
apply: api-new.yaml
---
apply: service.yaml
