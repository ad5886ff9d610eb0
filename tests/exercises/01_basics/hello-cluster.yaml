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
