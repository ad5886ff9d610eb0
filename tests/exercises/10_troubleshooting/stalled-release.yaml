wrong:
  - name: rolls the front page back
    run: |
      kubectl rollout undo deployment front
      kubectl rollout status deployment front
    fails: front has 2 pods of release v2
  - name: removes the init container
    from_solution: true
    replace:
      mailer.yaml:
        "      initContainers:\n        - name: prepare\n          image: busybox:1.37\n          command: [echo, prepared]\n": ""
    fails: containers are all there
  - name: makes the missing key optional
    from_solution: true
    replace:
      mailer.yaml: {"key: mail-from": "key: sender\n                  optional: true"}
    fails: mailer is ready, with its sender
  - name: adds the missing key to the shared ConfigMap
    run: kubectl patch configmap company -p '{"data":{"sender":"shop@example.com"}}'
    fails: company is left as it was
  - name: puts the new prices into the ConfigMap that is being deleted
    run: kubectl apply -f prices.yaml
    fails: prices has been made again
  - name: removes the finalizer without doing its work
    run: |
      kubectl patch configmap prices -p '{"metadata":{"finalizers":null}}'
      kubectl create -f prices.yaml
    fails: No copy of the old ConfigMap
  - name: writes the prices into checkout
    run: kubectl set env deployment/checkout DELIVERY=4.50 GIFT_WRAP=2.00
    fails: checkout is left as it was
right:
  - name: uses only kubectl, and restarts checkout
    run: |
      kubectl set image deployment/front web=docker.io/library/nginx:1.29-alpine
      kubectl set image deployment/mailer prepare=busybox:1.37
      kubectl patch deployment mailer --type=json -p '[{"op": "replace", "value": "mail-from",
        "path": "/spec/template/spec/containers/0/env/0/valueFrom/configMapKeyRef/key"}]'
      kubectl patch configmap prices --type=json -p '[{"op":"remove","path":"/metadata/finalizers"}]'
      kubectl create configmap prices --from-literal=delivery=4.50 --from-literal=gift-wrap=2.00
      kubectl delete configmap prices -n default
      kubectl rollout restart deployment checkout
