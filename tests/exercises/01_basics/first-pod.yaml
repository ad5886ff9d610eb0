wrong:
  - name: leaves out the variable
    run: kubectl run web --image=nginx:1.29-alpine
    fails: GREETING
  - name: renames the container and not the pod
    from_solution: true
    replace:
      pod.yaml: {"metadata:\n  name: web": "metadata:\n  name: hello"}
    fails: Pod web is running
  - name: deletes hello, and makes another
    from_solution: true
    run: |
      kubectl delete pod hello
      kubectl run hello --image=nginx:1.29-alpine
      kubectl wait --for=condition=Ready pod/hello --timeout=90s
    fails: hello is still running
right:
  - name: saves the lesson's manifest before renaming the pod
    write:
      pod.yaml: |
        apiVersion: v1
        kind: Pod
        metadata: {name: hello}
        spec:
          containers: [{name: web, image: "nginx:1.29-alpine"}]
    then: cp "$SOLUTION/pod.yaml" pod.yaml
