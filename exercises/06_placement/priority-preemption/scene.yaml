apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: background}
value: 100
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: records}
value: 10000
---
apiVersion: v1
kind: Pod
metadata: {name: ledger}
spec:
  priorityClassName: records
  terminationGracePeriodSeconds: 1
  containers:
    - {name: ledger, image: "nginx:1.29-alpine", resources: {requests: {cpu: "1"}}}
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
      priorityClassName: background
      terminationGracePeriodSeconds: 1
      containers:
        - {name: batch, image: "nginx:1.29-alpine", resources: {requests: {cpu: "1"}}}
---
wait: the_workers_are_full
---
apply: checkout.yaml
