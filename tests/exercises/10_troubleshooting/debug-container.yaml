wrong:
  - name: guesses the usual port
    write:
      answers.yaml: "port: 80\nfault: E404\n"
    fails: where ledger listens
  - name: debugs a copy
    run: kubectl debug ledger --image=busybox:1.37 --copy-to=ledger-copy -- sleep 3600
    fails: has run an ephemeral container
