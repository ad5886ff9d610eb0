wrong:
  - name: only fixes the template
    from_solution: true
    observe: 3
    fails: has the members
  - name: starts them all at once
    from_solution: true
    replace:
      statefulset.yaml: {"  replicas: 3": "  replicas: 3\n  podManagementPolicy: Parallel"}
    run: kubectl replace --force -f statefulset.yaml
    fails: starts its pods in order
  - name: deletes the database, and makes it again
    run: sed 's#registry.invalid/##' statefulset.yaml | kubectl replace --force -f -
    fails: still the same object
right:
  - name: force-deletes the pod that never ran
    run: |
      kubectl set image statefulset/db db=nginx:1.29-alpine
      kubectl delete pod db-0 --force
