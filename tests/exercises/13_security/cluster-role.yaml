wrong:
  - name: fixes only the nodes
    run: kubectl create clusterrolebinding nodes --clusterrole node-reader --serviceaccount kubelings:inventory
    fails: nothing else
  - name: deletes the shared binding
    run: |
      bash -e "$SOLUTION/solve.sh"
      kubectl delete clusterrolebinding settings-readers
    fails: auditor can still read
  - name: grants the nodes and more to every ServiceAccount
    run: |
      bash -e "$SOLUTION/solve.sh"
      kubectl create clusterrolebinding all --clusterrole system:node --group system:serviceaccounts
    fails: nothing else
  - name: makes the auditor an administrator
    run: |
      bash -e "$SOLUTION/solve.sh"
      kubectl create clusterrolebinding audit --clusterrole=cluster-admin --user=auditor
    fails: more than the task needs
  - name: deletes the shared binding, and gives the auditor view
    run: |
      bash -e "$SOLUTION/solve.sh"
      kubectl delete clusterrolebinding settings-readers
      kubectl create clusterrolebinding audit --clusterrole=view --user=auditor
    fails: more than the task needs
  - name: adds Secrets to the auditor's role
    run: |
      bash -e "$SOLUTION/solve.sh"
      kubectl delete rolebinding inventory-settings
      kubectl create role settings --verb get,list --resource configmaps
      kubectl create rolebinding settings --role settings --serviceaccount kubelings:inventory
      kubectl patch clusterrole settings-reader --type=json \
        -p '[{"op": "add", "path": "/rules/0/resources/-", "value": "secrets"}]'
    fails: more than the task needs
right:
  - name: tries view on the auditor, takes it back, and binds a new role with the old rules
    run: |
      bash -e "$SOLUTION/solve.sh"
      kubectl create clusterrolebinding audit --clusterrole=view --user=auditor
      kubectl delete clusterrolebinding audit settings-readers
      kubectl create clusterrole audit --verb get,list --resource configmaps
      kubectl create clusterrolebinding audit --clusterrole=audit --user=auditor
