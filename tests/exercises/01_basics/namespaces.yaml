wrong:
  - name: forgets -n when making the new pod
    write:
      answers.yaml: "ledger: staging"
    run: |
      kubectl run api --image=nginx:1.29-alpine
      kubectl -n staging delete pod api
    fails: runs in namespace sandbox
  - name: deletes every api
    run: kubectl delete pods -A --field-selector metadata.name=api
    fails: undisturbed
right:
  - name: takes the image's full name from the pod's status
    write:
      answers.yaml: "ledger: staging"
    run: |
      kubectl create namespace sandbox
      kubectl -n sandbox run api --image=docker.io/library/nginx:1.29-alpine
      kubectl -n staging delete pod api
