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
  - name: sends a shorter list in a plain patch
    run: |
      kubectl delete secret login-c91e
      kubectl patch configmap tenant-birch -p '{"metadata":{"finalizers":null}}'
      kubectl patch configmap tenant-cedar \
        -p '{"metadata":{"finalizers":["billing.example.com/last-invoice"]}}' | grep 'no change'
    fails: can hold up no other tenant
right:
  - name: replaces the lists with merge patches
    run: |
      kubectl delete secret login-c91e
      kubectl patch configmap tenant-birch -p '{"metadata":{"finalizers":null}}'
      kubectl patch configmap tenant-cedar --type=merge \
        -p '{"metadata":{"finalizers":["billing.example.com/last-invoice"]}}'
