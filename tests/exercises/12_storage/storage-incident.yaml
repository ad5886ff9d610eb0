wrong:
  - name: frees the old volume, but keeps the claim that is bound
    run: |
      kubectl patch pv orders-disk -p '{"spec": {"claimRef": null}}'
    fails: orders is ready
  - name: moves thumbnails to the disk that it was given
    run: |
      kubectl patch deployment thumbnails -p '{"spec": {"template": {"spec": {"nodeSelector": null}}}}'
    fails: thumbnails is ready
  - name: changes the ledger's volume to suit the claim
    run: |
      kubectl patch pv ledger-disk -p '{"spec": {"accessModes": ["ReadWriteOnce"]}}'
    fails: volumes are as they were
  - name: gets everything running, and forgets the policy
    from_solution: true
    then: grep -v ledger-disk "$SOLUTION/solve.sh" | bash -e
    fails: would outlive their claims
  - name: picks the local disk by hand, and leaves the class
    replace:
      thumbnails.yaml: {"  storageClassName: local": "  storageClassName: local\n  volumeName: local-3"}
    run: kubectl replace --force -f thumbnails.yaml
    fails: new claim of class local
  - name: fixes everything, and then leaves every claim Terminating
    from_solution: true
    then: |
      bash -e "$SOLUTION/solve.sh"
      kubectl wait pvc --all --for=jsonpath='{.status.phase}'=Bound --timeout=60s
      kubectl rollout status deployment --timeout=60s
      kubectl delete pvc --all --wait=false
    fails: orders is ready
  - name: deletes the ledger's bound claim while the policy is Delete
    from_solution: true
    then: |
      kubectl wait pvc/ledger --for=jsonpath='{.status.phase}'=Bound --timeout=60s
      kubectl delete pvc ledger --wait=false
    fails: holds the orders or the accounts
  - name: tries Delete to free the released volume
    run: |
      kubectl patch pv orders-disk -p '{"spec": {"persistentVolumeReclaimPolicy": "Delete"}}'
    fails: never left to the policy Delete
right:
  - name: gives orders a claim of another name, which names its volume
    from_solution: true
    then: |
      kubectl patch pv orders-disk -p '{"spec": {"claimRef": null}}'
      (sed 's/name: orders/name: old-orders/' orders.yaml; echo '  volumeName: orders-disk') |
        kubectl create -f -
      kubectl patch deployment orders --type json -p '[{"op": "replace", "value": "old-orders",
        "path": "/spec/template/spec/volumes/0/persistentVolumeClaim/claimName"}]'
      grep -v orders "$SOLUTION/solve.sh" | bash -e
