apiVersion: v1
kind: Pod
metadata:
  name: board
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: web
      image: nginx:1.29-alpine
      volumeMounts:
        - name: pages
          mountPath: /usr/share/nginx/html
          readOnly: true
    - name: writer
      image: busybox:1.37
      command:
        - sh
        - -c
        - |
          mkdir -p /out && cd /out || exit 1
          while echo "All well at $(date +%T)" > draft; do
            mv draft status.txt
            sleep 2
          done
      volumeMounts:
        - name: pages
          mountPath: /out
  volumes:
    - name: pages
      emptyDir: {}
