version: 1
title: Why is my pod Pending? Scheduling in 90 minutes
exercises:
  - hello-cluster
  # Taints and tolerations
  - taint-gpu-node
  - first-toleration
  - toleration-not-magnet
  - no-execute
  # What the scheduler does
  - bind-by-hand
  - nodename-skips-filters
  # Reading a Pending pod
  - read-the-census
  - one-reason-hides-another
  - pending-triage
