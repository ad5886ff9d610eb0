wrong:
  - name: only drops the version
    replace:
      service.yaml: {"    version: v1\n": ""}
    fails: leads to no other pod
  - name: follows the version
    run: kubectl set selector service shop app=shop,role=web,version=v2
    fails: will be right after the next release
  - name: relabels the pods
    run: kubectl label pods -l app=shop,role=web version=v1 --overwrite
    fails: will be right after the next release
right:
  - name: exposes the Deployment afresh
    run: |
      kubectl delete service shop
      kubectl expose deployment shop --port 80
