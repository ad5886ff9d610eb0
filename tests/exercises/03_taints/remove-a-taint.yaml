wrong:
  - name: removes every taint with the key
    run: |
      kubectl taint node worker-3 disk-
      kubectl label node worker-3 repair-
    fails: keeps its other taints and labels
  - name: empties the label
    run: |
      kubectl taint node worker-3 disk=failing:NoSchedule-
      kubectl label node worker-3 repair= --overwrite
    fails: has no repair label
