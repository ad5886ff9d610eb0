apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata:
  name: gpu-driver
spec:
  conditions:
    - type: example.com/GpuDriverReady
      requiredStatus: "True"
  taint:
    key: readiness.k8s.io/gpu-driver
    effect: NoSchedule
  nodeSelector:
    matchLabels:
      kubernetes.io/os: linux
  enforcementMode: continuous
