wrong:
  - name: drops the preference, and trusts to luck
    run: kubectl patch deployment cache -p '{"spec":{"template":{"spec":{"affinity":null}}}}'
    fails: cannot be put back
  - name: drops the toleration
    run: kubectl patch deployment cache -p '{"spec":{"template":{"spec":{"tolerations":null}}}}'
    fails: keeps its tolerations
  - name: swaps the taint for a NoSchedule one
    run: kubectl taint node worker-2 retiring=true:NoSchedule retiring:NoExecute-
    fails: keeps the taint retiring
right:
  - name: cordons the node
    run: |
      kubectl cordon worker-2
      kubectl delete pod -l app=cache --wait=false
