# Simulated nodes ask no registry, so they are told what it lacks.
apiVersion: v1
kind: ConfigMap
metadata: {name: kubelings-images, namespace: kube-system}
data: {missing: "nginx:1.92-alpine"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: front}
spec:
  replicas: 2
  selector: {matchLabels: {app: front}}
  template:
    metadata: {labels: {app: front}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - {name: web, image: "nginx:1.29-alpine", env: [{name: RELEASE, value: v1}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: company}
data: {currency: EUR, mail-from: shop@example.com}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: prices
  finalizers: [mirror.example.com/delete-copy]
data: {delivery: "3.90"}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: prices
  namespace: default
  annotations: {mirror.example.com/copy-of: kubelings/prices}
data: {delivery: "3.90"}
---
call: delete_prices
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: checkout}
spec:
  selector: {matchLabels: {app: checkout}}
  template:
    metadata: {labels: {app: checkout}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: checkout
          image: busybox:1.37
          command: [sleep, infinity]
          env:
            - {name: DELIVERY, valueFrom: {configMapKeyRef: {name: prices, key: delivery}}}
            - {name: GIFT_WRAP, valueFrom: {configMapKeyRef: {name: prices, key: gift-wrap}}}
---
apply: mailer.yaml
---
wait: old_front_is_up
---
apply: front.yaml
