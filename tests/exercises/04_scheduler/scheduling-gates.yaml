wrong:
  - name: removes every gate
    run: kubectl patch pod import-orders import-refunds -p '{"spec":{"schedulingGates":null}}'
    fails: still waits for its review
  - name: makes a new pod with no gate
    run: |
      kubectl delete pod import-orders
      kubectl run import-orders --image=nginx:1.29-alpine
    fails: the same objects
  - name: tries a Binding, which is refused
    run: |
      kubectl create -f - 2>&1 <<EOF | grep schedulingGates
      apiVersion: v1
      kind: Binding
      metadata: {name: import-orders}
      target: {name: worker-1}
      EOF
    fails: import-orders is running
  - name: leaves the gate out of a merged patch
    run: |
      kubectl patch pod import-refunds \
        -p '{"spec":{"schedulingGates":[{"name":"example.com/legal-review"}]}}' | grep "no change"
    fails: no longer has the quota gate
right:
  - name: deletes the lines in an editor
    run: |
      export KUBE_EDITOR="sed -i.bak '/name: example.com.quota$/d'"
      kubectl edit pod import-orders
      kubectl edit pod import-refunds
