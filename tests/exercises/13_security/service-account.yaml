wrong:
  - name: grants the permission to default
    run: kubectl create rolebinding easy --role pod-lister --serviceaccount kubelings:default
    fails: default cannot list pods
  - name: takes the token from census too
    from_solution: true
    replace:
      census.yaml: {"      containers:": "      automountServiceAccountToken: false\n      containers:"}
    fails: with its token
  - name: gives census the role view as well
    from_solution: true
    run: kubectl create rolebinding easy --clusterrole view --serviceaccount kubelings:census
    fails: more than the task needs
  - name: turns the token off only while web restarts
    run: |
      kubectl apply -f "$SOLUTION/census.yaml"
      kubectl patch serviceaccount default -p '{"automountServiceAccountToken": false}'
      kubectl rollout restart deployment web
      kubectl rollout status deployment web
      kubectl patch serviceaccount default -p '{"automountServiceAccountToken": null}'
    fails: runs with no token
right:
  - name: turns the token off on the default ServiceAccount
    run: |
      kubectl apply -f "$SOLUTION/census.yaml"
      kubectl patch serviceaccount default -p '{"automountServiceAccountToken": false}'
      kubectl rollout restart deployment web
  - name: finds, as the debrief says, that a pod asks for 3607 seconds and is given a year
    from_solution: true
    run: |
      lifetime() {
        kubectl create token default "$@" | python3 -c 'import base64, json
      claims = json.loads(base64.urlsafe_b64decode(input().split(".")[1] + "=="))
      print(claims["exp"] - claims["iat"])'
      }
      pod=$(kubectl get pods -l app=web -o jsonpath='{.items[0].metadata.name}')
      asked=$(kubectl get pod "$pod" -o jsonpath='{..serviceAccountToken.expirationSeconds}')
      given=$(lifetime --duration "${asked}s" --bound-object-kind Pod --bound-object-name "$pod")
      echo "$asked $given $(lifetime)" | grep -x "3607 $((365 * 86400)) 3600"
