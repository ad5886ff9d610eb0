wrong:
  - name: fixes only the reason that the condition shows
    from_solution: true
    fails: runs on worker-3
  - name: shrinks the request
    from_solution: true
    replace:
      pod.yaml: {900Mi: 100Mi}
    fails: keeps its resource requests
  - name: deletes the pod that is in use
    from_solution: true
    run: kubectl delete pod query-cache
    fails: are left alone
  - name: lifts the taint until the pod has landed
    run: |
      kubectl delete pod -l status=retired
      kubectl taint node worker-3 dedicated-
      kubectl wait pod indexer --for=condition=Ready --timeout=90s
      kubectl taint node worker-3 dedicated=search:NoSchedule
    fails: can be scheduled only on worker-3
