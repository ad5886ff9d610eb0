wrong:
  - name: lets the delete cascade, then makes a new cache
    write:
      answers.yaml: "owner: warden"
    run: |
      kubectl delete deployment report
      kubectl delete replicaset warden --cascade=foreground
      kubectl run cache --image=nginx:1.29-alpine
    fails: same pod cache
  - name: only scales report to zero
    write:
      answers.yaml: "owner: warden"
    run: |
      kubectl scale deployment report --replicas=0
      kubectl delete replicaset warden --cascade=orphan
    fails: its owners are gone
right:
  - name: relabels the pod, so that its owner lets it go
    write:
      answers.yaml: "owner: ReplicaSet/warden"
    run: |
      kubectl delete deployment report
      kubectl label pod cache app-
      until [ -z "$(kubectl get pod cache -o jsonpath='{.metadata.ownerReferences}')" ]; do :; done
      kubectl delete replicaset warden
