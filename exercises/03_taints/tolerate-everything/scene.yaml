nodes:
  worker-2:
    labels: {workload: gpu}
    taints: ["workload=gpu:NoSchedule"]
  worker-3: {cordon: true}
---
apply: report.yaml
---
call: put_one_on_each_node
