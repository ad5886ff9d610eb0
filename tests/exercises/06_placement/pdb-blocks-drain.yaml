wrong:
  - name: lowers the budget
    run: |
      kubectl patch pdb web -p '{"spec":{"minAvailable":0}}'
      kubectl wait pdb/web --for=condition=DisruptionAllowed
      kubectl drain worker-2 --ignore-daemonsets
    fails: One budget keeps 2 pods
  - name: bypasses the budget
    run: kubectl drain worker-2 --ignore-daemonsets --disable-eviction
    fails: would not block the next drain
  - name: bypasses the budget, and adds a pod afterwards
    run: |
      kubectl drain worker-2 --ignore-daemonsets --disable-eviction
      kubectl scale deployment web --replicas=3
    fails: No PodDisruptionBudget is bypassed
  - name: deletes the pods by force, and adds a pod afterwards
    run: |
      kubectl cordon worker-1 worker-2 worker-3
      kubectl delete pods -l app=web --force --grace-period=0
      kubectl scale deployment web --replicas=3
      kubectl wait deployment web --for=jsonpath='{.status.replicas}'=3 --timeout=90s
      kubectl uncordon worker-1 worker-3
    fails: No PodDisruptionBudget is bypassed
  - name: lowers the budget for the drain, and puts it back
    run: |
      kubectl patch pdb web -p '{"spec":{"minAvailable":0}}'
      kubectl wait pdb/web --for=condition=DisruptionAllowed --timeout=90s
      kubectl drain worker-2 --ignore-daemonsets
      kubectl patch pdb web -p '{"spec":{"minAvailable":2}}'
      kubectl scale deployment web --replicas=3
    fails: fall below 2 pods
  - name: scales to zero and back
    run: |
      kubectl cordon worker-2
      kubectl scale deployment web --replicas=0
      kubectl wait pod -l app=web --for=delete --timeout=90s
      kubectl scale deployment web --replicas=3
    fails: fall below 2 pods
  - name: starts both replacements before deleting the old pods
    run: |
      kubectl cordon worker-2
      kubectl scale deployment web --replicas=4
      kubectl wait deployment web --for=jsonpath='{.status.readyReplicas}'=4 --timeout=90s
      kubectl delete pods -l app=web --field-selector spec.nodeName=worker-2
      kubectl scale deployment web --replicas=3
    fails: No PodDisruptionBudget is bypassed
  - name: adds two pods, and drains without asking the budget
    run: |
      kubectl scale deployment web --replicas=4
      kubectl rollout status deployment web --timeout=90s
      kubectl drain worker-2 --ignore-daemonsets --disable-eviction
    fails: No PodDisruptionBudget is bypassed
  - name: rolls the pods off all at once
    run: |
      kubectl cordon worker-2
      kubectl patch deployment web -p '{"spec":{"replicas":3,"strategy":{"type":"Recreate","rollingUpdate":null}}}'
      kubectl rollout restart deployment web
    fails: fall below 2 pods
  - name: deletes the ReplicaSet
    run: |
      kubectl cordon worker-2
      kubectl delete replicaset -l app=web
      kubectl scale deployment web --replicas=3
    fails: fall below 2 pods
  - name: evicts the pods with a taint, and removes it
    run: |
      kubectl cordon worker-2
      pods=$(kubectl get pods -o name)
      kubectl taint node worker-2 maintenance:NoExecute
      kubectl wait $pods --for=delete --timeout=90s
      kubectl taint node worker-2 maintenance-
      kubectl scale deployment web --replicas=3
    fails: fall below 2 pods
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
  - name: adds a pod, restates the budget and rolls the pods off
    run: |
      kubectl cordon worker-2
      kubectl scale deployment web --replicas=3
      kubectl patch pdb web -p '{"spec":{"minAvailable":null,"maxUnavailable":1}}'
      kubectl rollout restart deployment web
  - name: lowers the budget, and thinks better of it before draining
    run: |
      kubectl patch pdb web -p '{"spec":{"minAvailable":1}}'
      kubectl scale deployment web --replicas=3
      kubectl patch pdb web -p '{"spec":{"minAvailable":"60%"}}'
      kubectl drain worker-2 --ignore-daemonsets
