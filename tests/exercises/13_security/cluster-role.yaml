wrong:
  - name: mends only the nodes
    run: kubectl create clusterrolebinding nodes --clusterrole node-reader --serviceaccount kubelings:inventory
    fails: nothing else
  - name: deletes the shared binding
    run: |
      bash -e "$SOLUTION/solve.sh"
      kubectl delete clusterrolebinding settings-readers
    fails: auditor can still read
  - name: grants the nodes and more to every account
    run: |
      bash -e "$SOLUTION/solve.sh"
      kubectl create clusterrolebinding all --clusterrole system:node --group system:serviceaccounts
    fails: nothing else
