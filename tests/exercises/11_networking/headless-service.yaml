wrong:
  - name: headless, under the old name
    replace:
      members.yaml: {"spec:": "spec:\n  clusterIP: None"}
    observe: 1
    fails: Each member has a name of its own
  - name: the right name, with an address
    replace:
      members.yaml: {"name: members": "name: db-members"}
    run: kubectl delete service members
    fails: There is a headless Service
  - name: keeps the selector that kubectl create makes up
    run: |
      kubectl create service clusterip db-members --clusterip=None
      kubectl delete service members
    observe: 1
    fails: Each member has a name of its own
  - name: restarts both members at once, to have them named
    from_solution: true
    then: |
      kubectl delete service members
      kubectl delete pods -l app=db
    fails: db is never taken down
right:
  - name: restarts one member
    from_solution: true
    then: |
      kubectl delete service members
      kubectl delete pod db-1
