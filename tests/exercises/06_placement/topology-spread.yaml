wrong:
  - name: spreads over nodes
    from_solution: true
    replace:
      deployment.yaml:
        topology.kubernetes.io/zone: "kubernetes.io/hostname\n          nodeTaintsPolicy: Honor"
    fails: in the emptier zone
  - name: only prefers to spread
    from_solution: true
    replace:
      deployment.yaml: {DoNotSchedule: ScheduleAnyway}
    fails: in the emptier zone
right:
  - name: counts every revision, and starts from nothing
    from_solution: true
    replace:
      deployment.yaml: {"          matchLabelKeys: [pod-template-hash]\n": ""}
    run: |
      kubectl delete deployment web --cascade=foreground
