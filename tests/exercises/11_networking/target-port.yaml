wrong:
  - name: moves the port that callers dial
    replace:
      service.yaml: {"port: 80": "port: 8080"}
    fails: answers on port 80
  - name: corrects only containerPort
    run: |
      kubectl patch deployment orders --type json -p '[{"op": "replace",
        "path": "/spec/template/spec/containers/0/ports/0/containerPort", "value": 8080}]'
      kubectl rollout status deployment orders
    observe: 2
    fails: answers on port 80
