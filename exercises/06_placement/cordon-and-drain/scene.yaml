nodes:
  # Cordoned for a moment, so that the pods are sure to land on worker-2.
  worker-1: {cordon: true}
  worker-3: {cordon: true}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: log-agent}
spec:
  selector: {matchLabels: {app: log-agent}}
  template:
    metadata: {labels: {app: log-agent}}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: agent, image: "nginx:1.29-alpine"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      terminationGracePeriodSeconds: 1
      volumes: [{name: thumbnails, emptyDir: {}}]
      containers:
        - name: web
          image: nginx:1.29-alpine
          volumeMounts: [{name: thumbnails, mountPath: /thumbnails}]
---
apiVersion: v1
kind: Pod
metadata: {name: status-page, labels: {run: status-page}}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: status-page, image: "nginx:1.29-alpine"}]
---
wait: all_are_on_the_node
---
nodes:
  worker-1: {cordon: false}
  worker-3: {cordon: false}
