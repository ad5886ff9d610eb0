wrong:
  - name: removes the limit
    from_solution: true
    replace:
      deployment.yaml: {"            limits:\n              memory: 128Mi\n": ""}
    fails: has a memory limit
  - name: raises only the limit
    run: kubectl set resources deployment search --limits=memory=128Mi
    fails: requests enough memory
