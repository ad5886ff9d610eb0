apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata:
  name: kernel
spec:
  dryRun: true
  conditions:
    - type: KernelDeadlock
      requiredStatus: "False"
      defaultStatus: "False"
  taint:
    key: readiness.k8s.io/kernel
    effect: NoExecute
  nodeSelector:
    matchLabels:
      pool: general
  enforcementMode: continuous
