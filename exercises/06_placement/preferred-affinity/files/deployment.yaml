apiVersion: apps/v1
kind: Deployment
metadata:
  name: encoder
spec:
  replicas: 3
  # Old pods leave before new ones come, so each change starts from empty nodes.
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: encoder
  template:
    metadata:
      labels:
        app: encoder
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - key: pricing
                    operator: In
                    values: [spot]
      terminationGracePeriodSeconds: 1
      containers:
        - name: encoder
          image: nginx:1.29-alpine
          resources:
            requests:
              cpu: 600m
