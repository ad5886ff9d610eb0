apiVersion: v1
kind: Namespace
metadata: {name: rehearsal}
---
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Pod
    metadata:
      name: accounts
      labels: {data: customers, backup: daily}
    spec: &nginx
      terminationGracePeriodSeconds: 1
      containers: [{name: web, image: "nginx:1.29-alpine"}]
  - apiVersion: v1
    kind: Pod
    metadata:
      name: addresses
      labels: {data: customers}
    spec: *nginx
  - apiVersion: v1
    kind: Pod
    metadata:
      name: orders
      labels: {data: customers, backup: dialy}
    spec: *nginx
  - apiVersion: v1
    kind: Pod
    metadata:
      name: thumbnails
      labels: {data: scratch}
    spec: *nginx
  - apiVersion: v1
    kind: Pod
    metadata: {name: sketches, namespace: rehearsal}
    spec: *nginx
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: mailer
      labels: {app: mailer}
    spec:
      selector: {matchLabels: {app: mailer}}
      template:
        metadata: {labels: {app: mailer, mail: real}}
        spec: *nginx
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: mailer
      namespace: rehearsal
      labels: {app: mailer}
    spec:
      replicas: 2
      selector: {matchLabels: {app: mailer}}
      template:
        metadata: {labels: {app: mailer, mail: test}}
        spec: *nginx
