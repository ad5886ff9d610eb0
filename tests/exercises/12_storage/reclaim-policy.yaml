wrong:
  - name: gives the claim a new, empty volume
    run: |
      kubectl get pv orders-disk -o yaml | sed -e '/^  claimRef:/,/^    uid:/d' -e s/orders-disk/blank/ |
        kubectl create -f -
      kubectl patch pv invoices-disk -p '{"spec": {"persistentVolumeReclaimPolicy": "Retain"}}'
    fails: has the old data
  - name: forgets the invoices
    run: |
      kubectl patch pv orders-disk -p '{"spec": {"claimRef": null}}'
    fails: The invoices would outlive
  - name: lets Delete reclaim the released volume, and then puts Retain back
    run: |
      for policy in Delete Retain; do
        kubectl patch pv orders-disk -p "{\"spec\": {\"persistentVolumeReclaimPolicy\": \"$policy\"}}"
      done
      bash -e "$SOLUTION/solve.sh"
    fails: never given the policy Delete
right:
  - name: makes the volume again for the same folder
    run: |
      kubectl get pv orders-disk -o yaml | sed '/^  claimRef:/,/^    uid:/d' | kubectl replace --force -f -
      kubectl patch pv invoices-disk -p '{"spec": {"persistentVolumeReclaimPolicy": "Retain"}}'
