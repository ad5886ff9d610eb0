wrong:
  - name: tightens admission, and leaves the intruder's pod
    from_solution: true
    then: grep -v node-metrics "$SOLUTION/solve.sh" | bash -e
    fails: No pod in it falls short
  - name: leaves web as root, since its pod is already in
    run: bash -e "$SOLUTION/solve.sh"
    fails: No pod in it falls short
  - name: settles for baseline
    run: kubectl label --overwrite namespace kubelings pod-security.kubernetes.io/enforce=baseline
    fails: enforces the restricted standard
  - name: deletes the shared binding
    run: kubectl delete clusterrolebinding settings-readers
    fails: auditor can still read
  - name: takes the token from web, and leaves the ServiceAccount its permissions
    from_solution: true
    then: grep -v 'delete rolebinding' "$SOLUTION/solve.sh" | bash -e
    fails: default has been granted nothing
  - name: applies the policy to kube-system too
    run: |
      kubectl patch validatingadmissionpolicybinding name-your-taints --type json \
        -p '[{"op": "remove", "path": "/spec/matchResources"}]'
    observe: 2
    fails: except in kube-system
  - name: hands the debugging Role to a user instead
    from_solution: true
    then: |
      bash -e "$SOLUTION/solve.sh"
      kubectl create rolebinding debugging --role debugger --user developer
    fails: more than the task needs
right:
  - name: closes the exemption in the binding, and turns the token off on the ServiceAccount
    from_solution: true
    replace:
      web.yaml: {"      automountServiceAccountToken: false\n": ""}
    run: |
      kubectl patch serviceaccount default -p '{"automountServiceAccountToken": false}'
      kubectl patch validatingadmissionpolicybinding name-your-taints --type json \
        -p '[{"op": "remove", "path": "/spec/matchResources/namespaceSelector/matchExpressions/1"}]'
      grep -v debugging- "$SOLUTION/solve.sh" | bash -e
