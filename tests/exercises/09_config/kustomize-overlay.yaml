wrong:
  - name: changes the cluster and not the overlay
    run: |
      kubectl set env deployment/production-shop PAYMENTS=real
      kubectl scale deployment production-shop --replicas=2
    fails: is in the production overlay
  - name: edits the base
    replace:
      base/deployment.yaml: {"replicas: 1": "replicas: 2"}
      base/kustomization.yaml: {"=pretend": "=real"}
    run: kubectl apply -k production
    fails: The base is left as it was
  - name: replaces the settings
    from_solution: true
    replace:
      production/kustomization.yaml: {"behavior: merge": "behavior: replace"}
    run: kubectl apply -k production
    fails: keeps the base's other settings
right:
  - name: a patch in a file of its own
    replace:
      production/kustomization.yaml: {"namePrefix:": "patches:\n  - path: patch.yaml\nnamePrefix:"}
    write:
      production/patch.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: shop}
        spec:
          replicas: 2
          template:
            spec:
              containers:
                - name: shop
                  env: [{name: PAYMENTS, value: real}]
    run: kubectl apply -k production
