wrong:
  - name: only drops the version
    replace:
      service.yaml: {"    version: v1\n": ""}
    fails: and to no other pod
  - name: follows the version
    run: kubectl set selector service shop app=shop,role=web,version=v2
    fails: will be right after the next release
  - name: relabels the pods
    run: kubectl label pods -l app=shop,role=web version=v1 --overwrite
    fails: will be right after the next release
  - name: leads to a port where nothing listens
    from_solution: true
    replace:
      service.yaml: {"port: 80": "port: 80\n      targetPort: 8080"}
    fails: still offers port 80
  - name: gives the Deployment a new label to select
    run: |
      kubectl patch deployment shop -p '{"spec":{"template":{"metadata":{"labels":{"pick":"me"}}}}}'
      kubectl set selector service shop pick=me
    fails: Deployments are left as they were
  - name: stops the mailer for a while
    from_solution: true
    run: kubectl scale deployment mailer --replicas=0
    then: kubectl scale deployment mailer --replicas=1
    fails: ever stopped
right:
  - name: exposes the Deployment afresh
    run: |
      kubectl delete service shop
      kubectl expose deployment shop --port 80
  - name: replaces the pods, to see the Service follow
    from_solution: true
    then: kubectl delete pods -l app=shop,role=web
