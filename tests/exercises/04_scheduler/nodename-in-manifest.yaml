wrong:
  - name: asks the default scheduler for that node
    replace:
      pod.yaml: {"schedulerName: out-of-order": "nodeSelector: {kubernetes.io/hostname: worker-3}"}
    fails: was created with its node
  - name: binds it by hand, then writes the field
    from_solution: true
    run: |
      kubectl create -f - <<EOF
      apiVersion: v1
      kind: Binding
      metadata: {name: rescue}
      target: {name: worker-3}
      EOF
    fails: was created with its node
  - name: does the same with a new pod
    from_solution: true
    run: |
      grep -v nodeName pod.yaml | kubectl replace --force -f -
      kubectl create -f - <<EOF
      apiVersion: v1
      kind: Binding
      metadata: {name: rescue}
      target: {name: worker-3}
      EOF
    fails: was created with its node
