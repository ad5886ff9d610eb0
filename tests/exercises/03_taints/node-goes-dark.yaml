# Stopping a node is slow, so only the last does.
wrong:
  - name: shortens only not-ready
    from_solution: true
    replace:
      api.yaml: {"io/unreachable": "io/not-ready"}
    fails: leaves an unreachable node
  - name: evicts the pod with a taint of its own
    from_solution: true
    then: |
      kubectl rollout status deployment api
      kubectl taint node worker-1 drill:NoExecute
    fails: Its node became unreachable
  - name: deletes the pod on the stopped node
    from_solution: true
    then: |
      bash -e "$SOLUTION/solve.sh"
      kubectl delete pod -l app=api --wait=false
      kubectl wait node worker-1 --for=condition=Ready=Unknown --timeout=90s
    observe: 12
    fails: Its node became unreachable
