wrong:
  - name: gives the pod's own address
    run: |
      echo "host: $(kubectl get pod orders -o jsonpath='{.status.podIP}')" > answers.yaml
    fails: the address of its node
  - name: searches for the word debug
    write:
      answers.yaml: "debug: mail, payments, search"
    fails: log at that level
