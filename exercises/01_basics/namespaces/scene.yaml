apiVersion: v1
kind: Namespace
metadata: {name: staging}
---
apiVersion: v1
kind: Namespace
metadata: {name: production}
---
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Pod
    metadata: {name: api, namespace: production}
    spec: &nginx
      terminationGracePeriodSeconds: 1
      containers: [{name: web, image: "nginx:1.29-alpine"}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: api, namespace: staging}
    spec: *nginx
  - apiVersion: v1
    kind: Pod
    metadata: {name: ledger, namespace: staging}
    spec: *nginx
