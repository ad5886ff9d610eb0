wrong:
  - name: shrinks the request
    from_solution: true
    replace:
      pod.yaml: {"cpu: 1000m": "cpu: 100m"}
    fails: keeps its resource requests
  - name: deletes the database, which does not revive the pod
    run: kubectl delete pod database
    fails: encoder is running
  - name: names the node with a NoExecute taint
    replace:
      pod.yaml: {worker-1: worker-3}
    fails: encoder is running
  - name: tolerates the taint of the node that is being retired
    replace:
      pod.yaml: {"nodeName: worker-1": "tolerations: [{key: retiring, operator: Exists}]"}
    fails: no more than it needs
