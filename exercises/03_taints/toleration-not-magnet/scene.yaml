nodes:
  worker-2:
    labels: {workload: gpu}
    taints: ["workload=gpu:NoSchedule"]
    # Cordoned for a moment, so that the pod is sure to land elsewhere.
    cordon: true
---
apply: pod.yaml
---
wait: pod_is_placed
---
nodes:
  worker-2: {cordon: false}
