wrong:
  - name: labels the nodes with the typo
    run: kubectl label node worker-1 worker-3 disktype=SSD
    fails: labels of the nodes
  - name: drops the selector
    run: kubectl patch deployment search -p '{"spec":{"template":{"spec":{"nodeSelector":null}}}}'
    fails: just the workers with an SSD
  - name: mends only the key
    replace:
      deployment.yaml: {disktype: disk-type}
    fails: has its pod ready
