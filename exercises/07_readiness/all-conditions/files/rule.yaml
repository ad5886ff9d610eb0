apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata:
  name: critical-components
spec:
  conditions:
    - type: doks.kubernetes.io/CiliumAgentReady
      requiredStatus: "True"
  taint:
    key: readiness.k8s.io/DOKSCriticalComponentsReady
    value: pending
    effect: NoSchedule
  nodeSelector:
    matchLabels:
      pool: general
  enforcementMode: continuous
