# Simulated nodes ask no registry, so they are told what it lacks.
apiVersion: v1
kind: ConfigMap
metadata: {name: kubelings-images, namespace: kube-system}
data: {missing: "nginx:1.29-apline"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: front}
spec:
  selector: {matchLabels: {app: front}}
  template:
    metadata: {labels: {app: front}}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: web, image: "nginx:1.29-apline"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: reports}
spec:
  selector: {matchLabels: {app: reports}}
  template:
    metadata: {labels: {app: reports}}
    spec:
      terminationGracePeriodSeconds: 1
      initContainers:
        - {name: migrate, image: "registry.invalid/busybox:1.37", command: [echo, migrated]}
      containers: [{name: web, image: "nginx:1.29-alpine"}]
