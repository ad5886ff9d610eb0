nodes:
  worker-3: {taints: ["overflow=true:NoSchedule"]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: batch}
spec:
  replicas: 3
  # A rolling restart would find no node for its extra pod.
  strategy: {type: Recreate}
  selector: {matchLabels: {app: batch}}
  template:
    metadata: {labels: {app: batch}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: batch
          image: nginx:1.29-alpine
          resources: {requests: {cpu: "1"}}
