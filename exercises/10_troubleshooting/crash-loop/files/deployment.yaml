apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders
spec:
  selector:
    matchLabels:
      app: orders
  template:
    metadata:
      labels:
        app: orders
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: orders
          image: busybox:1.37
          command: [sh, /app/orders.sh]
          env:
            - name: QUEUE
              value: new-orders
            - name: WORKERS
              value: four
          volumeMounts:
            - name: program
              mountPath: /app
      volumes:
        - name: program
          configMap:
            name: orders-program
