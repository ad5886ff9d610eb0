wrong:
  - name: grants the right to default
    run: kubectl create rolebinding easy --role pod-lister --serviceaccount kubelings:default
    fails: default cannot list pods
  - name: takes the token from census too
    from_solution: true
    replace:
      census.yaml: {"      containers:": "      automountServiceAccountToken: false\n      containers:"}
    fails: with its token
right:
  - name: turns the token off on the default account
    run: |
      kubectl apply -f "$SOLUTION/census.yaml"
      kubectl patch serviceaccount default -p '{"automountServiceAccountToken": false}'
      kubectl rollout restart deployment web
