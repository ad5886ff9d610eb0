nodes:
  worker-1:
    labels: {pool: general}
    conditions:
      KernelDeadlock: {status: "False", reason: KernelHasNoDeadlock}
  worker-2:
    labels: {pool: general}
    conditions:
      KernelDeadlock: {status: "True", reason: TaskHung}
  worker-3: {labels: {pool: general}}
---
apiVersion: v1
kind: Pod
metadata: {name: ledger}
spec:
  terminationGracePeriodSeconds: 1
  nodeSelector: {kubernetes.io/hostname: worker-3}
  containers: [{name: ledger, image: "nginx:1.29-alpine"}]
---
addon: {name: readiness}
---
apply: rule.yaml
