wrong:
  - name: removes the request
    replace:
      reports.yaml: {"cpu: 1100m": "memory: 16Mi"}
    fails: requests the CPU that it needs
  - name: scales reports down
    run: kubectl scale deployment reports --replicas=2
    fails: has all 3 pods ready
  - name: replaces api with a pod that requests nothing
    run: |
      kubectl delete pod api
      kubectl run api --image=nginx:1.29-alpine
    fails: keeps its resource requests
  - name: resizes a pod in place to less than it needs
    run: |
      kubectl patch "$(kubectl get pods -l app=reports -o name | head -n 1)" --subresource resize \
        -p '{"spec":{"containers":[{"name":"reports","resources":{"requests":{"cpu":"10m"}}}]}}'
    fails: requests the CPU that it needs
