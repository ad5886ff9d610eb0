apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata:
  name: image-cache
spec:
  conditions:
    - type: example.com/ImagesCached
      requiredStatus: "True"
  taint:
    key: readiness.k8s.io/image-cache
    effect: NoSchedule
  nodeSelector:
    matchLabels:
      pool: general
  enforcementMode: bootstrap-only
