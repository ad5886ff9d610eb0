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
