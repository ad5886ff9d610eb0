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
right:
  - name: forbids the surge, which makes Kubernetes allow one pod down
    run: kubectl patch deployment web -p '{"spec":{"strategy":{"rollingUpdate":{"maxSurge":0}}}}'
