nodes:
  worker-3:
    labels: {pool: next}
    taints: ["readiness.k8s.io/DOKSCriticalComponentsReady=pending:NoSchedule"]
---
addon:
  name: readiness
  agents: [worker-3]
  rules: critical-components
  without-toleration: [cilium-agent, readiness-reporter]
  break: {cilium-agent: worker-3}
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
      nodeSelector: {pool: next}
      containers: [{name: web, image: "nginx:1.29-alpine"}]
