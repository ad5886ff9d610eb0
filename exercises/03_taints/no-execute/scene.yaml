# Cordoned for a moment, so that everything lands on worker-1.
nodes:
  worker-2: {cordon: true}
  worker-3: {cordon: true}
---
apply: agent.yaml
---
apiVersion: v1
kind: Pod
metadata: {name: scratch}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: scratch, image: "nginx:1.29-alpine"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: web, image: "nginx:1.29-alpine"}]
---
wait: all_run_on_worker_1
---
nodes:
  worker-2: {cordon: false}
  worker-3: {cordon: false}
