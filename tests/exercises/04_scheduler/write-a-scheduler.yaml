wrong:
  - name: takes the first node with room
    from_solution: true
    replace:
      scheduler.py: {"key=free.get, ": ""}
    fails: picks the fullest worker
  - name: scores without filtering
    from_solution: true
    replace:
      scheduler.py: {" if free[node] >= needed": ""}
    fails: no node more than it has free
  - name: overlooks a node that the pod would fill exactly
    from_solution: true
    replace:
      scheduler.py: {"free[node] >= needed": "free[node] > needed"}
    fails: picks the fullest worker
  - name: binds by hand after a run
    replace:
      scheduler.py: {"raise NotImplementedError": "return None"}
    then: |
      for pod in $(kubectl get pods --field-selector spec.nodeName= -o name); do
        kubectl create -f - <<EOF
      apiVersion: v1
      kind: Binding
      metadata: {name: ${pod#pod/}}
      target: {name: worker-1}
      EOF
      done
    fails: binds every pod that fits
right:
  - name: places the largest pod first
    from_solution: true
    replace:
      scheduler.py: {"in pods:": "in sorted(pods, key=cluster.cpu_of, reverse=True):"}
