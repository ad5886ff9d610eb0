nodes:
  worker-2:
    labels: {disk: fast}
    taints: ["retiring=true:NoExecute"]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: cache}
spec:
  replicas: 1
  selector: {matchLabels: {app: cache}}
  template:
    metadata: {labels: {app: cache}}
    spec:
      terminationGracePeriodSeconds: 1
      tolerations:
        - {key: retiring, operator: Exists, effect: NoExecute, tolerationSeconds: 10}
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              preference:
                matchExpressions: [{key: disk, operator: In, values: [fast]}]
      containers: [{name: cache, image: "nginx:1.29-alpine"}]
