wrong:
  - name: only creates the claim
    replace:
      claim.yaml: {NAME: archive-data}
    fails: is running
  - name: swaps the claim for an empty folder
    replace:
      pod.yaml: {"persistentVolumeClaim:\n        claimName: archive-data": "emptyDir: {}"}
    fails: has the volume records
  - name: makes the volume again on the pod's node
    replace:
      claim.yaml: {NAME: archive-data}
    run: kubectl get pv records -o yaml | sed s/worker-3/worker-1/ | kubectl replace --force -f -
    fails: The volume records is as it was
  - name: passes another node off as the volume's until the pod has started
    replace:
      claim.yaml: {NAME: archive-data}
      pod.yaml: {"kubernetes.io/hostname: worker-1": "borrowed: label"}
    then: |
      kubectl label node worker-1 borrowed=label kubernetes.io/hostname=worker-3 --overwrite
      kubectl wait pod archive --for=condition=Ready --timeout=90s
      kubectl label node worker-1 borrowed- kubernetes.io/hostname=worker-1 --overwrite
    fails: is running
right:
  - name: another name for the claim, and a selector for the right node
    replace:
      claim.yaml: {NAME: records}
      pod.yaml: {archive-data: records, worker-1: worker-3}
