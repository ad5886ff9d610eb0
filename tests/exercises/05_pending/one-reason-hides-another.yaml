wrong:
  - name: mends only the first reason, which the events never showed
    from_solution: true
    # Only events.k8s.io folds a new reason into an old event, and only it sets eventTime.
    run: |
      events=$(kubectl get events --field-selector reason=FailedScheduling -o yaml)
      if grep -q 'eventTime: "' <<< "$events"; then
        kubectl events --for pod/indexer | grep -c '2 node(s) had untolerated' | grep -x 0
      fi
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
