wrong:
  - name: scales back to three
    run: kubectl scale deployment edge --replicas=3
    fails: has all 4 pods ready
  - name: picks another host port
    replace:
      deployment.yaml: {"hostPort: 8080": "hostPort: 8081"}
    fails: several pods on one node
