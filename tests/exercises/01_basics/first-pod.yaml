wrong:
  - name: leaves out the variable
    run: kubectl run web --image=nginx:1.29-alpine
    fails: GREETING
  - name: renames the container and not the pod
    from_solution: true
    replace:
      pod.yaml: {"metadata:\n  name: web": "metadata:\n  name: hello"}
    fails: Pod web is running
