nodes:
  worker-1: &healthy
    labels: {pool: general}
    conditions:
      doks.kubernetes.io/CiliumAgentReady: {status: "True", reason: EndpointOK}
    # Cordoned for a moment, so that web is sure to land on worker-2.
    cordon: true
  worker-2:
    labels: {pool: general}
    conditions:
      doks.kubernetes.io/CiliumAgentReady: {status: "False", reason: EndpointNotReady}
  worker-3: *healthy
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: web, image: "nginx:1.29-alpine"}]
---
wait: web_is_on_the_faulty_node
---
nodes:
  worker-1: {cordon: false}
  worker-3: {cordon: false}
---
addon: {name: readiness}
