wrong:
  - name: names today's zone
    run: |
      kubectl patch deployment web -p '{"spec": {"template": {"spec":
        {"affinity": null, "nodeSelector": {"topology.kubernetes.io/zone": "zone-b"}}}}}'
    fails: wherever the cache is
  - name: fixes only the topology key
    replace:
      deployment.yaml: {kubernetes.io/hostname: topology.kubernetes.io/zone}
    fails: has its pod ready
right:
  - name: looks in every namespace
    from_solution: true
    replace:
      deployment.yaml: {"namespaces: [data]": "namespaceSelector: {}"}
