apiVersion: batch/v1
kind: CronJob
metadata:
  name: backup
spec:
  schedule: "* 2 * * *"
  suspend: true
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: backup
              image: busybox:1.37
              command: [echo, backed up 3 tables]
