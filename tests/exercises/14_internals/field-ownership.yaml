wrong:
  - name: forces the conflict
    run: kubectl apply --server-side --field-manager release --force-conflicts -f deployment.yaml
    fails: has all 2 pods ready
  - name: copies the autoscaler's number
    replace:
      deployment.yaml: {"replicas: 1": "replicas: 2"}
    run: kubectl apply --server-side --field-manager release -f deployment.yaml
    fails: autoscaler alone
  - name: goes round the pipeline
    run: kubectl set env deployment shop VERSION=2
    fails: by server-side apply
  - name: forces the conflict, then scales back up in the autoscaler's name
    run: |
      kubectl apply --server-side --field-manager release --force-conflicts -f deployment.yaml
      kubectl patch deployment shop --field-manager autoscaler -p '{"spec": {"replicas": 2}}'
    fails: never scaled down
