wrong:
  - name: lowers the budget
    run: |
      kubectl patch pdb web -p '{"spec":{"minAvailable":0}}'
      kubectl wait pdb/web --for=condition=DisruptionAllowed
      kubectl drain worker-2 --ignore-daemonsets
    fails: One budget keeps 2 pods
  - name: goes round the budget
    run: kubectl drain worker-2 --ignore-daemonsets --disable-eviction
    fails: would not block the next drain
  - name: goes round the budget, and adds a pod afterwards
    run: |
      kubectl drain worker-2 --ignore-daemonsets --disable-eviction
      kubectl scale deployment web --replicas=3
    fails: never had fewer than 2
  - name: deletes the pods by force, and adds a pod afterwards
    run: |
      kubectl cordon worker-1 worker-2 worker-3
      kubectl delete pods -l app=web --force --grace-period=0
      kubectl scale deployment web --replicas=3
      kubectl wait deployment web --for=jsonpath='{.status.replicas}'=3 --timeout=90s
      kubectl uncordon worker-1 worker-3
    fails: never had fewer than 2
  - name: adds a pod, then deletes two before either is replaced
    # The cordons hold the replacements back, however slowly kubectl deletes.
    run: |
      kubectl cordon worker-2
      kubectl scale deployment web --replicas=3
      kubectl wait deployment web --for=jsonpath='{.status.readyReplicas}'=3 --timeout=90s
      kubectl cordon worker-1 worker-3
      kubectl drain worker-2 --ignore-daemonsets --disable-eviction
      kubectl uncordon worker-1 worker-3
    fails: never had fewer than 2
  - name: lowers the budget for the drain, and puts it back
    run: |
      kubectl patch pdb web -p '{"spec":{"minAvailable":0}}'
      kubectl wait pdb/web --for=condition=DisruptionAllowed --timeout=90s
      kubectl drain worker-2 --ignore-daemonsets
      kubectl patch pdb web -p '{"spec":{"minAvailable":2}}'
      kubectl scale deployment web --replicas=3
    fails: never had fewer than 2
  - name: scales to zero and back
    run: |
      kubectl cordon worker-2
      kubectl scale deployment web --replicas=0
      kubectl wait pod -l app=web --for=delete --timeout=90s
      kubectl scale deployment web --replicas=3
    fails: never had fewer than 2
right:
  - name: drains with no grace period
    run: |
      kubectl scale deployment web --replicas=3
      kubectl drain worker-2 --ignore-daemonsets --grace-period=0
  - name: rolls the pods off first, and adds a pod afterwards
    run: |
      kubectl cordon worker-2
      kubectl rollout restart deployment web
      kubectl rollout status deployment web --timeout=90s
      kubectl scale deployment web --replicas=3
  - name: starts both replacements before deleting the old pods
    run: |
      kubectl cordon worker-2
      kubectl scale deployment web --replicas=4
      kubectl wait deployment web --for=jsonpath='{.status.readyReplicas}'=4 --timeout=90s
      kubectl delete pods -l app=web --field-selector spec.nodeName=worker-2
      kubectl scale deployment web --replicas=3
  - name: adds a pod, restates the budget and rolls the pods off
    run: |
      kubectl cordon worker-2
      kubectl scale deployment web --replicas=3
      kubectl patch pdb web -p '{"spec":{"minAvailable":null,"maxUnavailable":1}}'
      kubectl rollout restart deployment web
