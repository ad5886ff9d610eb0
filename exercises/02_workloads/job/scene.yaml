apiVersion: apps/v1
kind: Deployment
metadata: {name: invoices}
spec:
  selector: {matchLabels: {app: invoices}}
  template:
    metadata: {labels: {app: invoices}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: send
          image: busybox:1.37
          command: [echo, sent a batch of invoices]
