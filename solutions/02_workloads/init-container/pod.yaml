apiVersion: v1
kind: Pod
metadata:
  name: menu
spec:
  terminationGracePeriodSeconds: 1
  volumes:
    - name: site
      emptyDir: {}
  initContainers:
    - name: fetch
      image: busybox:1.37
      command: [sh, -c, "echo soup >/site/dishes && echo fetched the dishes"]
      volumeMounts:
        - name: site
          mountPath: /site
    - name: render
      image: busybox:1.37
      command: [sh, -c, "sed 's/^/Today: /' /site/dishes >/site/index.html"]
      volumeMounts:
        - name: site
          mountPath: /site
  containers:
    - name: web
      image: nginx:1.29-alpine
      volumeMounts:
        - name: site
          mountPath: /usr/share/nginx/html
