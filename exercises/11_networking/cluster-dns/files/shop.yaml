apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  replicas: 1
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: shop
          image: busybox:1.37
          command:
            - sh
            - -c
            - while true; do wget -qO- -T 2 "$STOCK_URL" 2>&1; sleep 2; done
          env:
            - name: STOCK_URL
              value: http://stock
