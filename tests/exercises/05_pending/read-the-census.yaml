wrong:
  - name: takes the message for the whole truth
    run: |
      bash -e "$SOLUTION/solve.sh"
      sed -i.bak 's/^all-without-label:.*/all-without-label: worker-2/' answers.yaml
    fails: "all-without-label:"
  - name: counts the cordoned node under taints too
    write:
      answers.yaml: "taint: [control-plane, worker-3]"
    fails: "taint:"
