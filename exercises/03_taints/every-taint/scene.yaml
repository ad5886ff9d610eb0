nodes:
  worker-3:
    taints: ["disk=scratch:NoSchedule", "spot:NoSchedule", "team=research:NoSchedule"]
---
apply: pod.yaml
