wrong:
  - name: deletes the test pods again
    from_solution: true
    run: |
      kubectl label pods -l data=customers backup=daily --overwrite
      kubectl -n rehearsal delete pods -l mail=test
    fails: gone for good
  - name: takes the label off the test pods
    run: |
      kubectl -n rehearsal patch deployment mailer -p '{"spec": {"template": {"metadata": {
        "labels": {"mail": null}}}}}'
      kubectl -n rehearsal rollout status deployment mailer
    fails: gone for good
  - name: forgets -n, and stops the real mail
    run: kubectl scale deployment mailer --replicas=0
    fails: other pods keep running
  - name: clears out the whole namespace
    run: kubectl -n rehearsal delete deployments,pods --all
    fails: other pods keep running
  - name: backs up everything
    run: kubectl label pods --all backup=daily --overwrite
    fails: no others do
  - name: misses the misspelt label
    run: kubectl label pod addresses backup=daily
    fails: have backup=daily
  - name: deletes the variable
    replace:
      receipts.yaml: {"  env:\n    - name: SEND\n      value: true\n": ""}
    fails: as its author meant
  - name: stops the real mail, and starts it again
    from_solution: true
    run: |
      kubectl scale deployment mailer --replicas=0
      kubectl scale deployment mailer --replicas=1
      kubectl rollout status deployment mailer
      bash -e "$SOLUTION/solve.sh"
    fails: other pods keep running
right:
  - name: deletes the Deployment, and uses no file
    run: |
      kubectl run receipts --image=nginx:1.29-alpine --env=SEND=true
      kubectl -n rehearsal delete deployment mailer
      kubectl label pod orders backup-
      kubectl label pod orders addresses backup=daily
