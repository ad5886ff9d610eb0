wrong:
  - name: enforces the draft
    run: kubectl patch nrr kernel --type=merge -p '{"spec":{"dryRun":false}}'
    fails: Pod ledger survives
  - name: leaves the silent node out of the rule
    write:
      answers.yaml: "{tainted: 2, innocent: worker-3}"
    replace:
      rule.yaml:
        "dryRun: true": "dryRun: false"
        "pool: general": "kubernetes.io/hostname: worker-2"
    observe: 2
    fails: Any worker is tainted
  - name: fixes the rule and enforces it in one step
    from_solution: true
    write:
      answers.yaml: "{tainted: 2, innocent: worker-3}"
    replace:
      rule.yaml: {"dryRun: true": "dryRun: false"}
    observe: 2
    fails: has a dry run before it is enforced
right:
  - name: tries the fixed rule dry, then enforces it from the file
    from_solution: true
    write:
      answers.yaml: "{tainted: 2, innocent: worker-3}"
    then: |
      kubectl wait nrr/kernel --for=jsonpath='{.status.dryRunResults.taintsToAdd}'=1 --timeout=60s
      kubectl wait nrr/kernel --for=jsonpath='{.status.dryRunResults.riskyOperations}'=1
      sed -i.bak '/dryRun/d' rule.yaml
      kubectl replace -f rule.yaml
