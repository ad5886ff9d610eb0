apiVersion: v1
kind: Pod
metadata:
  name: clock
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: clock
      image: busybox:1.37
      command:
        - sh
        - -c
        - |
          mkdir -p /data || exit 1
          while date >> /data/ticks; do sleep 2; done
          exit 1
      securityContext:
        runAsUser: 10001
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities:
          drop:
            - ALL
      volumeMounts:
        - name: data
          mountPath: /data
  volumes:
    - name: data
      emptyDir: {}
