wrong:
  - name: makes the references optional
    replace:
      shop.yaml: {"configMapKeyRef:": "configMapKeyRef:\n                  optional: true"}
    fails: gets the right DB_HOST
  - name: writes the values into the manifest
    run: kubectl set env deployment/shop DB_HOST=db.internal CURRENCY=GBP
    fails: gets CURRENCY from ConfigMap company
  - name: adds a key to the shared ConfigMap
    run: |
      kubectl patch configmap company -p '{"data": {"CURRENCY": "GBP"}}'
      bash "$SOLUTION/solve.sh"
    fails: company is left as it was
right:
  - name: envFrom
    run: |
      kubectl create configmap mine --from-literal=DB_HOST=db.internal
      kubectl patch deployment shop -p '{"spec": {"template": {"spec": {"containers": [{
        "name": "shop", "envFrom": [{"configMapRef": {"name": "mine"}}],
        "env": [{"name": "DB_HOST", "$patch": "delete"},
          {"name": "CURRENCY", "valueFrom": {"configMapKeyRef": {"key": "currency"}}}]}]}}}}'
