apiVersion: v1
kind: Pod
metadata: {name: cache, labels: {app: cache}}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: cache, image: "nginx:1.29-alpine"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: report}
spec:
  replicas: 1
  selector: {matchLabels: {app: report}}
  template:
    metadata: {labels: {app: report}}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: report, image: "nginx:1.29-alpine"}]
---
wait: cache_is_running
---
# It adopts the pod, whose name therefore says nothing of its owner.
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: warden}
spec:
  replicas: 1
  selector: {matchLabels: {app: cache}}
  template:
    metadata: {labels: {app: cache}}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: cache, image: "nginx:1.29-alpine"}]
