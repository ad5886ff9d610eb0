# DigitalOcean publishes neither the names nor the selectors of its three rules; these are ours.
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata:
  name: critical-components
spec:
  enforcementMode: continuous
  nodeSelector:
    matchLabels: {kubelings/agents: "true"}
  conditions:
    - {type: doks.kubernetes.io/CiliumAgentReady, requiredStatus: "True"}
    - {type: doks.kubernetes.io/CPBridgeReady, requiredStatus: "True"}
  taint: {key: readiness.k8s.io/DOKSCriticalComponentsReady, value: pending, effect: NoSchedule}
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata:
  name: nvidia-gpu
spec:
  enforcementMode: continuous
  nodeSelector:
    matchLabels: {doks.digitalocean.com/gpu-brand: nvidia}
  conditions:
    - {type: doks.kubernetes.io/NvidiaGpuReady, requiredStatus: "True"}
  taint: {key: readiness.k8s.io/DOKSNvidiaGpuReady, value: pending, effect: NoSchedule}
---
apiVersion: readiness.node.x-k8s.io/v1alpha1
kind: NodeReadinessRule
metadata:
  name: amd-gpu
spec:
  enforcementMode: continuous
  nodeSelector:
    matchLabels: {doks.digitalocean.com/gpu-brand: amd}
  conditions:
    - {type: doks.kubernetes.io/AmdGpuReady, requiredStatus: "True"}
  taint: {key: readiness.k8s.io/DOKSAmdGpuReady, value: pending, effect: NoSchedule}
