nodes:
  worker-1: {labels: {topology.kubernetes.io/zone: zone-a}}
  worker-2: {labels: {topology.kubernetes.io/zone: zone-b}}
  worker-3: {labels: {topology.kubernetes.io/zone: zone-c}}
---
# The workloads come afterwards, which spares the five minutes that eviction would take.
call: cut_the_power
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: customer-facing}
value: 1000
description: For services that customers are waiting on.
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: batch}
spec:
  replicas: 2
  selector: {matchLabels: {app: batch}}
  template:
    metadata: {labels: {app: batch}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - {name: batch, image: "nginx:1.29-alpine", resources: {requests: {cpu: "1"}}}
---
apply: web.yaml
---
apply: checkout.yaml
