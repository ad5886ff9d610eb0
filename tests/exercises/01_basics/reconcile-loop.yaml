wrong:
  - name: deletes the Deployment
    run: |
      kubectl scale deployment new-shop --replicas=3
      kubectl delete deployment old-shop
    fails: still there
  - name: adds pods by hand
    run: |
      kubectl scale deployment old-shop --replicas=0
      kubectl run two --image=nginx:1.29-alpine -l app=new-shop
      kubectl run three --image=nginx:1.29-alpine -l app=new-shop
    fails: exactly 3
  - name: deletes the pods again
    run: |
      kubectl scale deployment new-shop --replicas=3
      kubectl delete pods -l app=old-shop
    fails: will make none
