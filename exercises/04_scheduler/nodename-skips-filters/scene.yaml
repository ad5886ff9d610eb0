nodes:
  worker-1: {labels: {disk: hdd}}
  worker-2:
    labels: {disk: ssd}
    taints: ["maintenance=disk-swap:NoSchedule"]
  worker-3: {labels: {disk: ssd}}
---
apply: deployment.yaml
