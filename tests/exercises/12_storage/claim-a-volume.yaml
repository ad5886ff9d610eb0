wrong:
  - name: asks for too little
    from_solution: true
    replace:
      claim.yaml: {5Gi: 1Gi}
    fails: at least 5Gi of ssd
  - name: lists the volume but mounts it nowhere
    from_solution: true
    replace:
      pod.yaml: {"      volumeMounts:\n        - name: data\n          mountPath: /data\n": ""}
    fails: has the claim photos at /data
right:
  - name: names the volume
    from_solution: true
    replace:
      claim.yaml: {5Gi: 10Gi, "spec:": "spec:\n  volumeName: disk-b"}
  - name: gets the wrong volume first, and deletes the claim
    from_solution: true
    replace:
      claim.yaml: {5Gi: 1Gi}
    then: |
      kubectl wait pvc/photos --for=jsonpath='{.status.phase}'=Bound
      kubectl delete pod/gallery pvc/photos
      kubectl apply -f "$SOLUTION/claim.yaml" -f pod.yaml
