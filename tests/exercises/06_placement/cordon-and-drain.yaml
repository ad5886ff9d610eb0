wrong:
  - name: only cordons
    run: kubectl cordon worker-2
    fails: worker-2 is cordoned, and holds only
  - name: forces the drain and walks away
    run: kubectl drain worker-2 --ignore-daemonsets --delete-emptydir-data --force
    fails: Pod status-page runs
right:
  - name: cordons, and replaces the pods one by one
    run: |
      kubectl cordon worker-2
      kubectl rollout restart deployment web
      kubectl get pod status-page -o yaml | grep -v nodeName: | kubectl replace --force -f -
