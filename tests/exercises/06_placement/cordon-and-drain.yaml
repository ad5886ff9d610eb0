wrong:
  - name: only cordons
    run: kubectl cordon worker-2
    fails: worker-2 is cordoned, and holds only
  - name: forces the drain and walks away
    run: kubectl drain worker-2 --ignore-daemonsets --delete-emptydir-data --force
    fails: Pod status-page runs
  - name: force-deletes everything on the node
    run: |
      kubectl cordon worker-2
      kubectl delete pod --field-selector spec.nodeName=worker-2 --force --grace-period=0
      kubectl run status-page --image=nginx:1.29-alpine
    fails: gets its grace period
  - name: deletes the agent's pod with the rest
    run: |
      kubectl cordon worker-2
      kubectl delete pod --field-selector spec.nodeName=worker-2
      kubectl run status-page --image=nginx:1.29-alpine
    fails: log-agent pod on worker-2 keeps running
right:
  - name: cordons, and replaces the pods one by one
    run: |
      kubectl cordon worker-2
      kubectl rollout restart deployment web
      kubectl get pod status-page -o yaml | grep -v nodeName: | kubectl replace --force -f -
