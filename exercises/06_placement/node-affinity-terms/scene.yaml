nodes:
  worker-1: {labels: {disk: ssd, rack: r1}}
  worker-2: {labels: {disk: hdd, rack: r1}}
  worker-3: {labels: {disk: nvme, rack: r2}}
---
apply: pod.yaml
