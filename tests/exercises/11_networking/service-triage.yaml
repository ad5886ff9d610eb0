wrong:
  - name: selects the shop by its version
    from_solution: true
    replace:
      shop.yaml: {"track: live": "version: v4"}
    observe: 1
    fails: Service shop passes port 80
  - name: switches the preview off
    run: kubectl scale deployment preview --replicas 0
    fails: left as they were
  - name: sends payments to port 80
    from_solution: true
    replace:
      payments.yaml: {"targetPort: api": "targetPort: 80"}
    observe: 1
    fails: Service payments passes port 80
  - name: makes payments headless, so that callers dial port 80 of the pod
    from_solution: true
    replace:
      payments.yaml: {"spec:": "spec:\n  clusterIP: None"}
    observe: 1
    fails: Service payments passes port 80
  - name: leaves the queue its address
    from_solution: true
    replace:
      queue.yaml: {"  clusterIP: None\n": ""}
    observe: 1
    fails: Service queue has no address
  - name: makes the queue headless, with one member
    replace:
      queue.yaml: {"spec:": "spec:\n  clusterIP: None"}
    observe: 1
    fails: Service queue has no address
  - name: leaves the stray Service
    from_solution: true
    fails: No stray Service
  - name: switches the preview off until the selector is fixed
    from_solution: true
    run: kubectl scale deployment preview --replicas 0
    then: |
      bash -e "$SOLUTION/solve.sh"
      kubectl scale deployment preview --replicas 1
    fails: ever stopped
right:
  - name: exposes the Deployments afresh, by port number
    run: |
      kubectl delete service shop payments queue
      kubectl delete service stock -n default
      kubectl expose deployment shop --port 80
      kubectl expose deployment payments --port 80 --target-port 8080
      kubectl expose deployment stock --port 80
      kubectl create service clusterip queue --clusterip=None
