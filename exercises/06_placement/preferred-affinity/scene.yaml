nodes:
  worker-1: {labels: {pricing: on-demand}}
  worker-2: {labels: {pricing: spot}}
  worker-3: {labels: {pricing: on-demand}}
---
apply: deployment.yaml
