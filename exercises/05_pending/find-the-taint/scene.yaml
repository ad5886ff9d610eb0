nodes:
  worker-1:
    labels: {pool: search}
    taints: ["team=search:NoSchedule"]
  worker-2:
    labels: {pool: batch}
    taints: ["spot=true:NoSchedule"]
  worker-3:
    labels: {pool: payments}
    taints: ["compliance=pci:NoSchedule"]
---
apply: pod.yaml
