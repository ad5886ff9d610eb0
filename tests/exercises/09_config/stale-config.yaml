wrong:
  - name: writes the fee into the template
    run: kubectl set env deployment/till DELIVERY_FEE=2.50
    fails: takes the fee from prices
  - name: replaces only one pod
    run: |
      kubectl delete "$(kubectl get pods -l app=till -o name | head -n 1)"
      kubectl rollout status deployment till
    fails: charges the new fee in every pod
