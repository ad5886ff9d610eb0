wrong:
  - name: takes off the gate, and waits for a scheduler
    from_solution: true
    run: kubectl patch pod payroll -p '{"spec":{"schedulingGates":null}}'
    fails: payroll is running
  - name: binds payroll to the worker that is too full
    from_solution: true
    run: sed s/worker-3/worker-1/ "$SOLUTION/solve.sh" | bash -e
    fails: no node that the filters rule out
  - name: binds payroll to the cordoned worker
    from_solution: true
    run: sed s/worker-3/worker-2/ "$SOLUTION/solve.sh" | bash -e
    fails: no node that the filters rule out
  - name: makes a new payroll
    from_solution: true
    run: |
      kubectl delete pod payroll
      kubectl run payroll --image=nginx:1.29-alpine --overrides '{"spec":{"nodeName":"worker-3"}}'
    fails: still the same object
  - name: names another node for api
    from_solution: true
    replace:
      api.yaml: {"      containers:": "      nodeName: worker-3\n      containers:"}
    run: bash -e "$SOLUTION/solve.sh"
    fails: api has 2 pods ready
  - name: ties api to one worker with a selector
    from_solution: true
    replace:
      api.yaml:
        "      containers:": |2-
                nodeSelector: {kubernetes.io/hostname: worker-3}
                containers:
    run: bash -e "$SOLUTION/solve.sh"
    fails: free to use any schedulable worker
  - name: binds the mailer pods by hand
    replace:
      api.yaml: {"      nodeName: worker-2\n": ""}
    run: |
      bash -e "$SOLUTION/solve.sh"
      for pod in $(kubectl get pods -l app=mailer -o name); do
        kubectl create -f - <<EOF
      apiVersion: v1
      kind: Binding
      metadata: {name: ${pod#pod/}}
      target: {name: worker-1}
      EOF
      done
    fails: mailer has 2 pods ready
  - name: lifts the cordon
    from_solution: true
    run: bash -e "$SOLUTION/solve.sh"
    then: kubectl uncordon worker-2
    fails: cordons of the nodes
  - name: deletes api, and makes it again
    from_solution: true
    run: |
      kubectl replace --force -f api.yaml
      bash -e "$SOLUTION/solve.sh"
    fails: never deleted or scaled to 0
right:
  - name: names the default scheduler, and edits the gate away
    replace:
      api.yaml: {"nodeName: worker-2": "schedulerName: default-scheduler"}
      mailer.yaml: {stopgap: default-scheduler}
    run: |
      KUBE_EDITOR="sed -i.bak '/name: example.com.outage$/d'" kubectl edit pod payroll
      kubectl create -f - <<EOF
      apiVersion: v1
      kind: Binding
      metadata: {name: payroll}
      target: {name: worker-3}
      EOF
  - name: deletes mailer, which serves nobody, and makes it again
    from_solution: true
    run: |
      kubectl replace --force -f mailer.yaml
      bash -e "$SOLUTION/solve.sh"
