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
right:
  - name: adds a pod, restates the budget and rolls the pods off
    run: |
      kubectl cordon worker-2
      kubectl scale deployment web --replicas=3
      kubectl patch pdb web -p '{"spec":{"minAvailable":null,"maxUnavailable":1}}'
      kubectl rollout restart deployment web
