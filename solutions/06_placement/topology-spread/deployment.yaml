apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 4
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels:
              app: web
          # Count only this revision's pods, not those that are on their way out.
          matchLabelKeys: [pod-template-hash]
      terminationGracePeriodSeconds: 1
      containers:
        - name: web
          image: nginx:1.29-alpine
