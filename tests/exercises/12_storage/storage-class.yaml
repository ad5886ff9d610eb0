wrong:
  - name: mends only the class
    from_solution: true
    fails: runs on worker-2
  - name: asks for a size that only the right disk has
    replace:
      claim.yaml: {1Gi: 3Gi}
    run: kubectl replace --force -f claim.yaml
    fails: waits for a pod
  - name: names the volume in the claim
    from_solution: true
    then: |
      (cat claim.yaml; echo "  volumeName: disk-2") | kubectl replace --force -f -
    fails: leaves the choice
