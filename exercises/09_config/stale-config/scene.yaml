apiVersion: v1
kind: ConfigMap
metadata: {name: prices}
data: {DELIVERY_FEE: "4.99"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: till}
spec:
  replicas: 2
  selector:
    matchLabels: {app: till}
  template:
    metadata:
      labels: {app: till}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: till
          image: busybox:1.37
          command: [sh, -c, 'while true; do echo "Charging $DELIVERY_FEE"; sleep 5; done']
          envFrom:
            - configMapRef: {name: prices}
---
wait: tills_are_ready
---
apiVersion: v1
kind: ConfigMap
metadata: {name: prices}
data: {DELIVERY_FEE: "2.50"}
