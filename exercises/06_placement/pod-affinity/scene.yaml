nodes:
  worker-1: {labels: {topology.kubernetes.io/zone: zone-a}}
  worker-2: {labels: {topology.kubernetes.io/zone: zone-b}}
  worker-3: {labels: {topology.kubernetes.io/zone: zone-b}}
---
apiVersion: v1
kind: Namespace
metadata: {name: data}
---
apiVersion: v1
kind: Pod
metadata: {name: cache, namespace: data, labels: {app: cache}}
spec:
  terminationGracePeriodSeconds: 1
  nodeSelector: {kubernetes.io/hostname: worker-3}
  containers:
    - {name: cache, image: "nginx:1.29-alpine", resources: {requests: {cpu: 1200m}}}
---
wait: the_cache_is_running
---
apply: deployment.yaml
