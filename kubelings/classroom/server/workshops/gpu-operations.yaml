version: 1
title: GPU operations in half a day
exercises:
  - hello-cluster
  # Keeping GPU nodes for GPU work
  - taint-gpu-node
  - first-toleration
  - toleration-not-magnet
  - daemonset-tolerations
  - request-a-gpu
  # Ready is not enough
  - node-conditions
  - first-readiness-rule
  - bootstrap-or-continuous
  - taint-comes-back
  - readiness-deadlock
  # GPU health
  - two-kinds-of-taint
  - read-the-exporter
  - xid-triage
  - exporter-down
  - add-a-metric
  - reset-the-override
  # On call
  - gpu-incident
