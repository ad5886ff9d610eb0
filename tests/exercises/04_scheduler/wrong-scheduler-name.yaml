wrong:
  - name: binds the pods by hand
    run: |
      for pod in $(kubectl get pods -l app=checkout -o jsonpath='{.items[*].metadata.name}'); do
        kubectl create -f - <<EOF
      apiVersion: v1
      kind: Binding
      metadata: {name: $pod}
      target: {name: worker-1}
      EOF
      done
    fails: future pods scheduled
  - name: sets nodeName
    replace:
      deployment.yaml: {"schedulerName: bin-packer": "nodeName: worker-1"}
    fails: was placed by the scheduler
