wrong:
  - name: puts the old labels back
    run: |
      kubectl label node worker-1 audit=passed --overwrite
      kubectl label node worker-2 network=private --overwrite
    fails: of the nodes are as they were
  - name: restarts everything
    run: kubectl rollout restart deployment
    observe: 2
    fails: in a right place
  - name: overlooks the nodeSelector
    run: kubectl rollout restart deployment payments
    fails: its rules allow today
right:
  - name: deletes the two pods
    run: kubectl delete pod -l 'app in (payments, reports)'
