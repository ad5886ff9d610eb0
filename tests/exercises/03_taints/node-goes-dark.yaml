# Neither stops a node, which is slow.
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
    fails: Its node went dark
