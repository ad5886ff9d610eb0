wrong:
  - name: drops the anti-affinity
    run: kubectl patch deployment web -p '{"spec":{"template":{"spec":{"affinity":null}}}}'
    fails: keeps its anti-affinity
  - name: takes every pod down at once
    run: kubectl patch deployment web -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'
    fails: keeps 2 pods up
  - name: scales to zero and back
    run: |
      kubectl scale deployment web --replicas=0
      kubectl wait pod -l app=web --for=delete --timeout=60s
      kubectl scale deployment web --replicas=3
    fails: would not stall
  - name: deletes the Deployment, and creates the right one
    run: kubectl replace --force -f "$SOLUTION/deployment.yaml"
    fails: is never taken down
  - name: finishes this rollout with Recreate, then sets the right strategy
    run: |
      kubectl patch deployment web -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'
      kubectl rollout status deployment web --timeout=90s
      kubectl patch deployment web \
        -p '{"spec":{"strategy":{"type":"RollingUpdate","rollingUpdate":{"maxUnavailable":1}}}}'
    fails: keeps 2 pods up
right:
  - name: forbids the surge, which makes Kubernetes allow one pod down
    run: kubectl patch deployment web -p '{"spec":{"strategy":{"rollingUpdate":{"maxSurge":0}}}}'
  - name: force-deletes the pod that never ran
    from_solution: true
    run: kubectl delete pod --field-selector status.phase=Pending --force
