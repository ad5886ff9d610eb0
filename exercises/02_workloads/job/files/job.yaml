# Not in the cluster yet. The template was copied from the Deployment.
apiVersion: batch/v1
kind: Job
metadata:
  name: invoices
spec:
  template:
    spec:
      containers:
        - name: send
          image: busybox:1.37
          command: [echo, sent a batch of invoices]
