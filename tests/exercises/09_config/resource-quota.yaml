wrong:
  - name: deletes the quota
    run: |
      kubectl delete resourcequota budget
      kubectl set resources deployment api --requests=memory=128Mi
    fails: budget is left as it was
  - name: asks for next to nothing
    run: kubectl set resources deployment api --requests=cpu=1m,memory=1Mi
    fails: requests what each pod needs
  - name: adds the memory and no more
    run: kubectl set resources deployment api --requests=memory=128Mi
    observe: 1
    fails: has all 2 pods ready
