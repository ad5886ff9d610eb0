wrong:
  - name: fixes the Role and leaves the broad binding
    from_solution: true
    fails: nothing else
  - name: only deletes the broad binding
    run: kubectl delete clusterrolebinding just-for-friday
    fails: patch Deployments
  - name: puts everything in one rule
    replace:
      role.yaml: {'[""]': '["", apps]', "[pods, ": "[pods, pods/log, "}
    run: kubectl delete clusterrolebinding just-for-friday
    fails: nothing else
  - name: lets another ServiceAccount read Secrets
    from_solution: true
    run: |
      kubectl delete clusterrolebinding just-for-friday
      kubectl create role secrets --verb get --resource secrets
      kubectl create rolebinding secrets --role secrets --serviceaccount kubelings:default
    fails: more than the task needs
right:
  - name: a second Role, and logs in the rule for pods
    replace:
      role.yaml: {"deployments]": "pods/log]", ", patch]": "]"}
    run: |
      kubectl delete clusterrolebinding just-for-friday
      kubectl create role releases --verb get,list,patch --resource deployments
      kubectl create rolebinding releases --role releases --serviceaccount kubelings:deployer
