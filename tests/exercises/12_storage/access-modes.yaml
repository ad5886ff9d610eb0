wrong:
  - name: scales to one
    run: kubectl scale deployment ledger --replicas=1
    fails: still wants two replicas
  - name: asks for the same mode again
    from_solution: true
    replace:
      claim.yaml: {ReadWriteOncePod: ReadWriteOnce}
    fails: has the volume new-disk
right:
  - name: deletes the old claim, which holds nothing
    from_solution: true
    then: kubectl delete pvc ledger-old
