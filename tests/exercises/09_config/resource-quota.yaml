wrong:
  - name: deletes the quota
    run: |
      kubectl delete resourcequota budget
      kubectl set resources deployment api --requests=memory=128Mi
    fails: budget is left as it was
  - name: requests next to nothing
    run: kubectl set resources deployment api --requests=cpu=1m,memory=1Mi
    fails: requests what each pod needs
  - name: adds the memory and no more
    run: kubectl set resources deployment api --requests=memory=128Mi
    observe: 1
    fails: has all 2 pods ready
  - name: stops search for a while
    from_solution: true
    run: kubectl scale deployment search --replicas=0
    then: kubectl scale deployment search --replicas=1
    fails: search is never taken down
  - name: lifts the quota for a while
    from_solution: true
    run: |
      kubectl patch resourcequota budget -p '{"spec": {"hard": {"requests.cpu": "2"}}}'
    then: |
      kubectl patch resourcequota budget -p '{"spec": {"hard": {"requests.cpu": "800m"}}}'
    fails: budget is left as it was
right:
  - name: makes api again, and annotates the quota
    from_solution: true
    run: |
      kubectl replace --force -f api.yaml
      kubectl annotate resourcequota budget note=checked
