wrong:
  - name: removes the taint
    run: kubectl taint node worker-3 overflow-
    fails: makes it a last resort
  - name: adds the soft taint beside the hard one
    run: |
      kubectl taint node worker-3 overflow=true:PreferNoSchedule --overwrite
      kubectl run small --image=nginx:1.29-alpine
    fails: has all 3 pods ready
  - name: shrinks the requests
    run: kubectl set resources deployment batch --requests=cpu=100m
    fails: keeps its resource requests
