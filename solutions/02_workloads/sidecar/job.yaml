apiVersion: batch/v1
kind: Job
metadata:
  name: export
spec:
  template:
    spec:
      restartPolicy: Never
      terminationGracePeriodSeconds: 2
      volumes:
        - name: logs
          emptyDir: {}
      containers:
        - name: export
          image: busybox:1.37
          command: [sh, -c, "echo exported 3 tables >>/logs/out; sleep 2"]
          volumeMounts:
            - name: logs
              mountPath: /logs
      initContainers:
        - name: shipper
          restartPolicy: Always
          image: busybox:1.37
          command: [sh, -c, "touch /logs/out; tail -f /logs/out"]
          volumeMounts:
            - name: logs
              mountPath: /logs
