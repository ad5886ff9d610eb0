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
  - name: scales both to zero first
    run: |
      kubectl scale deployment --all --replicas=0
      kubectl scale deployment new-shop --replicas=3
    fails: never taken down
right:
  - name: edits both Deployments
    run: |
      editor() { printf '#!/bin/sh\nsed "%s" "$1" > edited && cat edited > "$1"\n' "$1" > editor.sh; }
      export KUBE_EDITOR="sh editor.sh"
      editor 's/^  replicas: 2/  replicas: 0/'
      kubectl edit deployment old-shop
      editor 's/^  replicas: 1/  replicas: 3/'
      kubectl edit deployment new-shop
