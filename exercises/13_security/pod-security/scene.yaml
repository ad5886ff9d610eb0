apiVersion: v1
kind: Namespace
metadata:
  name: kubelings
  labels: {pod-security.kubernetes.io/enforce: restricted}
---
wait: is_enforced
---
apply: deployment.yaml
