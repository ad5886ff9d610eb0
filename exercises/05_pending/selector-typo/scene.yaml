nodes:
  worker-1: {labels: {disk-type: ssd}}
  worker-2: {labels: {disk-type: hdd}}
  worker-3: {labels: {disk-type: ssd}}
---
apply: deployment.yaml
