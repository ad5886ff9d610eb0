wrong:
  - name: enforces the draft
    run: kubectl patch nrr kernel --type=merge -p '{"spec":{"dryRun":false}}'
    fails: Pod ledger survives
  - name: leaves the silent node out of the rule
    replace:
      rule.yaml:
        "dryRun: true": "dryRun: false"
        "pool: general": "kubernetes.io/hostname: worker-2"
    then: bash -e "$SOLUTION/solve.sh"
    observe: 2
    fails: Any worker is fenced
right:
  - name: tries the mended rule dry, then enforces it in place
    from_solution: true
    replace:
      rule.yaml: {"dryRun: false": "dryRun: true"}
    then: |
      bash -e "$SOLUTION/solve.sh"
      kubectl wait nrr/kernel --for=jsonpath='{.status.dryRunResults.taintsToAdd}'=1 --timeout=60s
      kubectl wait nrr/kernel --for=jsonpath='{.status.dryRunResults.riskyOperations}'=1
      kubectl patch nrr kernel --type=merge -p '{"spec":{"dryRun":false}}'
