wrong:
  - name: releases first and fixes the strategy afterwards
    run: |
      kubectl set env deployment/web RELEASE=v3
      kubectl rollout status deployment web
    from_solution: true
    fails: never fell below
  - name: doubles the pods
    from_solution: true
    replace:
      deployment.yaml: {"maxSurge: 1": "maxSurge: 100%"}
    fails: add only one
right:
  - name: goes badly, then restarts with the default strategy
    run: |
      kubectl set env deployment/web RELEASE=v3
      kubectl rollout status deployment web
      kubectl patch deployment web -p '{"spec": {"strategy": null}}'
      kubectl rollout restart deployment web
