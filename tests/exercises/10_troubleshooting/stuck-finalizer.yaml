wrong:
  - name: only removes the finalizer
    run: kubectl patch configmap tenant-birch -p '{"metadata":{"finalizers":null}}'
    fails: leaves nothing behind
  - name: strips every finalizer
    run: |
      kubectl delete secret login-c91e
      kubectl patch configmap tenant-birch tenant-cedar -p '{"metadata":{"finalizers":null}}'
    fails: finalizer that is in use
  - name: deletes every login
    run: |
      bash -e "$SOLUTION/solve.sh"
      kubectl delete secrets --all
    fails: keep their data and logins
