wrong:
  - name: undoes web once
    run: kubectl rollout undo deployment web
    fails: just as release 2.0 was
  - name: writes 2.0 into the file without reading the revision
    replace:
      web.yaml: {"registry.invalid/web:2.2": "nginx:1.29-alpine", '"2.2"': '"2.0"'}
    fails: just as release 2.0 was
  - name: goes back, and leaves the strategy
    run: kubectl rollout undo deployment web --to-revision=2
    fails: through a rollout
  - name: frees the port by hand
    run: |
      kubectl scale deployment printer --replicas=0
      kubectl scale deployment printer --replicas=1
    fails: stops the old pod
  - name: gives up the port
    from_solution: true
    replace:
      printer.yaml: {"              hostPort: 8631\n": ""}
    fails: node selector, port and image
  - name: deletes both members of the queue
    from_solution: true
    run: kubectl delete pods -l app=queue
    fails: same pod queue-0
  - name: scales the broken member away
    from_solution: true
    run: kubectl scale statefulset queue --replicas=1
    fails: both members ready
right:
  - name: the default strategy for web, and queue scaled down and up
    replace:
      printer.yaml: {"  replicas: 1\n": "  replicas: 1\n  strategy: {type: Recreate}\n"}
    run: |
      kubectl patch deployment web -p '{"spec": {"strategy": null}}'
      kubectl rollout undo deployment web --to-revision=2
      kubectl scale statefulset queue --replicas=1
      kubectl wait --for=delete pod/queue-1 --timeout=60s
      kubectl scale statefulset queue --replicas=2
