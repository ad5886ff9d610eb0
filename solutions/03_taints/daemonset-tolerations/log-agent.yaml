apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: log-agent
spec:
  selector:
    matchLabels:
      app: log-agent
  template:
    metadata:
      labels:
        app: log-agent
    spec:
      tolerations:
        - key: node-role.kubernetes.io/control-plane
          operator: Exists
          effect: NoSchedule
        - key: workload
          value: gpu
          effect: NoSchedule
      containers:
        - name: agent
          image: nginx:1.29-alpine
      terminationGracePeriodSeconds: 1
