wrong:
  - name: fixes only the class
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
  - name: reserves the volume for the claim
    from_solution: true
    then: |
      kubectl patch pv disk-2 -p '{"spec": {"claimRef": {"namespace": "kubelings", "name": "scratch"}}}'
      kubectl replace --force -f claim.yaml
      kubectl wait pod/trainer --for=condition=Ready --timeout=60s
    fails: leaves the choice
  - name: moves the pod to another claim, which names its volume
    from_solution: true
    then: |
      (sed s/scratch/mine/ claim.yaml; echo "  volumeName: disk-2") | kubectl create -f -
      kubectl get pod trainer -o yaml | sed 's/claimName: scratch/claimName: mine/' |
        kubectl replace --force -f -
      kubectl wait pod/trainer --for=condition=Ready --timeout=60s
    fails: leaves the choice
