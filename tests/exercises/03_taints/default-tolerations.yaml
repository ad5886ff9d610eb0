wrong:
  - name: reads the limit for not-ready
    run: |
      bash "$SOLUTION/solve.sh"
      sed -i.bak 's/^seconds:.*/seconds: 20/; s/^first:.*/first: cache/' answers.yaml
    fails: how long cache may stay
  - name: names every pod
    write:
      answers.yaml: "never: [api, cache, queue, logger]"
    fails: which is never evicted
right:
  - name: short keys, and a unit
    run: |
      bash "$SOLUTION/solve.sh"
      sed -i.bak 's|node.kubernetes.io/||g; s/^seconds:.*/&s/' answers.yaml
