wrong:
  - name: drops the affinity
    run: kubectl patch deployment encoder -p '{"spec":{"template":{"spec":{"affinity":null}}}}'
    fails: favours the spot node
  - name: shrinks the request
    from_solution: true
    replace:
      deployment.yaml: {600m: 400m}
    fails: keeps its resource requests
right:
  - name: prefers what is not on demand, with the least weight
    from_solution: true
    replace:
      deployment.yaml: {"weight: 100": "weight: 1", "operator: In": "operator: NotIn", "[spot]": "[on-demand]"}
