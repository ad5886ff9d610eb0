# Nodes are cordoned in turn, so that each Deployment is sure to land on the wrong side.
nodes:
  worker-1: {cordon: true}
  worker-2:
    labels: {pool: payments}
    taints: ["pool=payments:PreferNoSchedule"]
  worker-3:
    labels: {pool: payment}
    taints: ["pool=payments:NoSchedule"]
    cordon: true
---
apply: web.yaml
---
wait: web_is_in_the_pool
---
nodes:
  worker-2: {cordon: true}
  worker-1: {cordon: false}
  worker-3: {cordon: false}
---
apply: payments.yaml
---
wait: payments_is_outside
---
nodes:
  worker-2: {cordon: false}
