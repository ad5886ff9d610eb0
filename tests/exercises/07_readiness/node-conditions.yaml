wrong:
  - name: takes any False for a fault
    run: |
      bash -e "$SOLUTION/solve.sh"
      sed -i.bak 's/^condition:.*/condition: KernelDeadlock/' answers.yaml
    fails: its faulty condition
  - name: takes the first faulty worker for the tainted one
    write:
      answers.yaml: "node: worker-2\nunguarded: worker-3\n"
    fails: takes no new pods
right:
  - name: gives the whole taint, and the type without its prefix
    run: |
      bash -e "$SOLUTION/solve.sh"
      sed -i.bak -e 's|example.com/||' -e '/^taint/s/$/=pending:NoSchedule/' answers.yaml
