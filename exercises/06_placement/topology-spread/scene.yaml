nodes:
  worker-1: {labels: {topology.kubernetes.io/zone: zone-a}}
  worker-2: {labels: {topology.kubernetes.io/zone: zone-a}}
  # Cordoned while web is placed, as the lesson tells.
  worker-3: {labels: {topology.kubernetes.io/zone: zone-b}, cordon: true}
---
apply: deployment.yaml
---
wait: web_is_up
---
nodes:
  worker-3: {cordon: false}
