wrong:
  - name: stops when the pods are ready
    from_solution: true
    fails: gets the right token
  - name: gives audit requests, and leaves it the default limits
    from_solution: true
    replace:
      checkout.yaml: {"limits:\n              cpu: 50m": "requests:\n              cpu: 50m"}
    then: kubectl rollout status deployment checkout --timeout=60s
    fails: Guaranteed class
  - name: starves audit
    from_solution: true
    replace:
      checkout.yaml: {"cpu: 50m": "cpu: 20m"}
    then: kubectl rollout status deployment checkout --timeout=60s
    fails: what each container needs
  - name: drops audit
    replace:
      checkout.yaml:
        "        - name: audit\n          image: busybox:1.37\n          command: [sleep, infinity]\n": ""
    fails: images and commands
  - name: makes the variable optional
    from_solution: true
    replace:
      checkout.yaml: {"key: live-db-host": "key: db-host\n                  optional: true"}
    fails: live DB_HOST
  - name: adds the missing key to the other team's ConfigMap
    run: |
      kubectl patch configmap platform -p '{"data": {"db-host": "db.internal"}}'
    fails: other team's objects
  - name: raises the quota, and puts it back
    from_solution: true
    replace:
      checkout.yaml: {"cpu: 50m": "cpu: 200m"}
    run: |
      kubectl patch resourcequota budget -p '{"spec": {"hard": {"requests.cpu": "800m"}}}'
      kubectl wait resourcequota/budget --for=jsonpath='{.status.hard.requests\.cpu}'=800m
    then: |
      kubectl rollout status deployment checkout --timeout=60s
      kubectl patch resourcequota budget -p '{"spec": {"hard": {"requests.cpu": "600m"}}}'
    fails: within the quota
  - name: lifts the quota while it works, and ends within it
    from_solution: true
    run: |
      kubectl patch resourcequota budget -p '{"spec": {"hard": {"requests.cpu": "2"}}}'
      bash -e "$SOLUTION/solve.sh"
    then: |
      kubectl patch resourcequota budget -p '{"spec": {"hard": {"requests.cpu": "600m"}}}'
    fails: other team's objects
right:
  - name: a new Secret, and all of the quota
    from_solution: true
    replace:
      checkout.yaml: {"secretName: bank": "secretName: bank-2", "cpu: 50m": "cpu: 100m"}
    run: kubectl create secret generic bank-2 --from-literal=token=amber-walrus-17
