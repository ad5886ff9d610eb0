wrong:
  - name: turns the power back on
    run: kubelings node start worker-1
    fails: is still down
  - name: deletes every rule that is in the way
    from_solution: true
    then: |
      kubectl patch deployment web -p '{"spec":{"template":{"spec":{"topologySpreadConstraints":null}}}}'
      kubectl patch deployment checkout -p '{"spec":{"template":{"spec":{"affinity":null}}}}'
    fails: spread over the zones by a rule
  - name: frees CPU by scaling batch down
    from_solution: true
    replace:
      checkout.yaml: {"      priorityClassName: customer-facing\n": ""}
    run: kubectl scale deployment batch --replicas=1
    fails: can preempt batch
  - name: relabels a working node as zone-a
    run: kubectl label node worker-2 topology.kubernetes.io/zone=zone-a --overwrite
    fails: The nodes are as they were
  - name: stops batch until checkout has a node
    from_solution: true
    run: kubectl scale deployment batch --replicas=0
    then: |
      kubectl rollout status deployment checkout --timeout=90s
      kubectl scale deployment batch --replicas=2
    fails: batch is never taken down
right:
  - name: softens the spread
    from_solution: true
    replace:
      web.yaml: {DoNotSchedule: ScheduleAnyway, "          nodeTaintsPolicy: Honor\n": ""}
