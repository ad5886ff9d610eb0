nodes:
  worker-2:
    labels: {workload: gpu}
    taints: ["workload=gpu:NoSchedule"]
  worker-3: {cordon: true}
---
apply: log-agent.yaml
