nodes:
  worker-2: {labels: {workload: gpu}}
  # Cordoned for a moment, so that half the replicas are sure to land on worker-2.
  worker-1: {cordon: true}
  worker-3: {cordon: true}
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
wait: web_is_on_the_gpu_node
---
nodes:
  worker-1: {cordon: false}
  worker-3: {cordon: false}
---
call: scale_web_up
