apiVersion: batch/v1
kind: Job
metadata:
  name: invoices
spec:
  completions: 3
  parallelism: 2
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: send
          image: busybox:1.37
          command: [echo, sent a batch of invoices]
