addon:
  name: readiness
  agents: [worker-2]
  rules: critical-components
  break: {cp-bridge: worker-2}
---
apiVersion: v1
kind: Pod
metadata: {name: reports}
spec:
  terminationGracePeriodSeconds: 1
  nodeSelector: {kubernetes.io/hostname: worker-2}
  containers: [{name: reports, image: "nginx:1.29-alpine"}]
