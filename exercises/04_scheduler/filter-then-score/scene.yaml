apiVersion: v1
kind: Pod
metadata:
  name: database
spec:
  nodeName: worker-1
  terminationGracePeriodSeconds: 1
  containers:
    - name: database
      image: nginx:1.29-alpine
      resources:
        requests:
          cpu: 700m
          memory: 900Mi
---
apiVersion: v1
kind: Pod
metadata:
  name: dns-cache
spec:
  nodeName: worker-2
  terminationGracePeriodSeconds: 1
  containers:
    - name: dns-cache
      image: nginx:1.29-alpine
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
---
apiVersion: v1
kind: Pod
metadata:
  name: log-shipper
spec:
  nodeName: worker-2
  terminationGracePeriodSeconds: 1
  containers:
    - name: log-shipper
      image: nginx:1.29-alpine
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
---
apiVersion: v1
kind: Pod
metadata:
  name: transcoder
spec:
  nodeName: worker-3
  terminationGracePeriodSeconds: 1
  containers:
    - name: transcoder
      image: nginx:1.29-alpine
      resources:
        requests:
          cpu: 1100m
          memory: 64Mi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: render
spec:
  replicas: 0
  selector:
    matchLabels:
      app: render
  template:
    metadata:
      labels:
        app: render
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: render
          image: nginx:1.29-alpine
          resources:
            requests:
              cpu: 500m
              memory: 512Mi
