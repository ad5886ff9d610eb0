nodes:
  worker-1:
    labels: {disk: ssd}
---
apply: pod.yaml
