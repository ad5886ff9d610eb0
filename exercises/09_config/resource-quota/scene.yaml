apiVersion: v1
kind: ResourceQuota
metadata: {name: budget}
spec:
  hard: {requests.cpu: 800m, requests.memory: 512Mi}
---
wait: quota_is_enforced
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: search}
spec:
  selector:
    matchLabels: {app: search}
  template:
    metadata:
      labels: {app: search}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: search
          image: nginx:1.29-alpine
          resources:
            requests: {cpu: 300m, memory: 128Mi}
---
apply: api.yaml
