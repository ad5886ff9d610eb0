wrong:
  - name: labels the nodes with the typo
    run: kubectl label node worker-1 worker-3 disktype=SSD
    fails: labels of the nodes
  - name: drops the selector
    run: kubectl patch deployment search -p '{"spec":{"template":{"spec":{"nodeSelector":null}}}}'
    fails: just the workers with an SSD
  - name: fixes only the key
    replace:
      deployment.yaml: {disktype: disk-type}
    fails: has its pod ready
  - name: lists today's SSD nodes by name
    replace:
      deployment.yaml:
        "nodeSelector:\n        disktype: SSD": >-
          affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms:
          [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-1, worker-3]}]}]}}}
    fails: just the workers with an SSD
right:
  - name: applies a wrong guess from the file, then patches the live object
    replace:
      deployment.yaml: {"disktype: SSD": "disktype: ssd"}
    run: |
      kubectl apply -f deployment.yaml
      kubectl patch deployment search --type=json \
        -p '[{"op":"replace","path":"/spec/template/spec/nodeSelector","value":{"disk-type":"ssd"}}]'
