wrong:
  - name: resets every card
    run: kubelings gpu heal worker-2
    fails: No other card
  - name: hides the fatal codes under a harmless one
    run: |
      kubelings gpu inject worker-2 --card 1 --xid 31
      kubelings gpu inject worker-2 --card 3 --xid 31
      kubectl wait pod render --for=condition=Ready --timeout=90s
    fails: are repaired
  - name: deletes the rule
    run: kubectl delete nodereadinessrule nvidia-gpu
    fails: back in service
  - name: resets every card, and puts the harmless codes back
    run: |
      kubelings gpu heal worker-2
      kubelings gpu inject worker-2 --card 0 --xid 13
      kubelings gpu inject worker-2 --card 2 --xid 94
    fails: No other card
