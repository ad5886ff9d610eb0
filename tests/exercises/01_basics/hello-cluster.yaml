wrong:
  - name: counts only the workers
    write:
      answers.yaml: "nodes: 3"
    fails: how many nodes
  - name: deletes both pods
    run: |
      bash -e "$SOLUTION/solve.sh"
      kubectl delete pod hello
    fails: hello is still running
  - name: deletes both pods, and makes another hello
    run: |
      kubectl delete pod hello
      kubectl run hello --image=nginx:1.29-alpine
      kubectl wait --for=condition=Ready pod/hello --timeout=90s
      bash -e "$SOLUTION/solve.sh"
    fails: hello is still running
