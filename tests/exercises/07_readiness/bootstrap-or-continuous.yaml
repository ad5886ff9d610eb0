wrong:
  - name: makes the rule again in the same mode
    run: |
      kubectl replace --force -f network-agent.yaml
      kubectl wait node/worker-2 --for=jsonpath='{.spec.taints[0].key}' --timeout=60s
    fails: A worker in service
  - name: makes both rules continuous
    from_solution: true
    replace:
      image-cache.yaml: {bootstrap-only: continuous}
    fails: are not tainted
  - name: deletes the other rule
    from_solution: true
    run: kubectl delete nrr image-cache
    fails: still waits for its images
