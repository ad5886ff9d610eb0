nodes:
  worker-2: {labels: {workload: gpu}, taints: ["workload=gpu:NoSchedule"]}
---
apply: pod.yaml
