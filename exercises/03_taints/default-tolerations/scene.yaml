apiVersion: v1
kind: Pod
metadata: {name: api}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: api, image: "nginx:1.29-alpine"}]
---
apiVersion: v1
kind: Pod
metadata: {name: cache}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: cache, image: "nginx:1.29-alpine"}]
  tolerations:
    - key: node.kubernetes.io/not-ready
      operator: Exists
      effect: NoExecute
      tolerationSeconds: 20
---
apiVersion: v1
kind: Pod
metadata: {name: queue}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: queue, image: "nginx:1.29-alpine"}]
  tolerations:
    - key: node.kubernetes.io/unreachable
      operator: Exists
      effect: NoExecute
      tolerationSeconds: 60
---
apiVersion: v1
kind: Pod
metadata: {name: logger}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: logger, image: "nginx:1.29-alpine"}]
  tolerations: [{operator: Exists}]
