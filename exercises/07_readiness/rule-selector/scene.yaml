nodes:
  worker-1: {labels: {pool: general}}
  worker-2:
    labels: {pool: gpu}
    conditions:
      example.com/GpuDriverReady: {status: "True", reason: DriverLoaded}
  worker-3:
    labels: {pool: gpu}
    conditions:
      example.com/GpuDriverReady: {status: "False", reason: DriverNotLoaded}
---
addon: {name: readiness}
---
apply: rule.yaml
---
wait: the_wrong_node_is_tainted
---
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  terminationGracePeriodSeconds: 1
  nodeSelector: {pool: general}
  containers: [{name: web, image: "nginx:1.29-alpine"}]
