wrong:
  - name: leaves the Deployment sending
    from_solution: true
    then: kubectl wait --for=condition=Complete job/invoices --timeout=90s
    fails: The Deployment and its pod are gone
  - name: counts on parallelism alone
    from_solution: true
    replace:
      job.yaml: {"  completions: 3\n": ""}
    run: kubectl delete deployment invoices
    then: kubectl wait --for=condition=Complete job/invoices --timeout=90s
    fails: exactly 3 batches
  - name: runs three at once, and lowers the parallelism afterwards
    from_solution: true
    replace:
      job.yaml: {"  completions: 3\n": "", "parallelism: 2": "parallelism: 3"}
    run: kubectl delete deployment invoices
    then: |
      kubectl wait --for=condition=Complete job/invoices --timeout=90s
      kubectl patch job invoices -p '{"spec": {"parallelism": 2}}'
    fails: exactly 3 batches
  - name: asks for three, runs them at once, and lowers the parallelism afterwards
    from_solution: true
    replace:
      job.yaml: {"parallelism: 2": "parallelism: 3"}
    run: kubectl delete deployment invoices
    then: |
      kubectl wait --for=condition=Complete job/invoices --timeout=90s
      kubectl patch job invoices -p '{"spec": {"parallelism": 2}}'
    fails: 2 pods at a time
right:
  - name: allows three at first, then deletes that Job and starts again
    from_solution: true
    run: |
      kubectl delete deployment invoices
      sed 's/parallelism: 2/parallelism: 3/' job.yaml | kubectl create -f -
      kubectl delete job invoices
      kubectl create -f job.yaml
