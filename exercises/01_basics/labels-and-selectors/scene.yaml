apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Pod
    metadata: {name: alder, labels: {app: shop, env: test}}
    spec: &nginx
      terminationGracePeriodSeconds: 1
      containers: [{name: web, image: "nginx:1.29-alpine"}]
  - apiVersion: v1
    kind: Pod
    metadata: {name: birch, labels: {app: shop, env: prod}}
    spec: *nginx
  - apiVersion: v1
    kind: Pod
    metadata: {name: cedar, labels: {app: blog, env: test}}
    spec: *nginx
  - apiVersion: v1
    kind: Pod
    metadata: {name: elm, labels: {app: shop, env: test}}
    spec: *nginx
  - apiVersion: v1
    kind: Pod
    metadata: {name: hazel, labels: {app: shop}}
    spec: *nginx
