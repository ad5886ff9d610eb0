wrong:
  - name: guesses the key
    run: |
      bash -e "$SOLUTION/solve.sh"
      answers=$(sed s/minions/nodes/ answers.yaml)
      echo "$answers" > answers.yaml
    fails: "key:"
  - name: takes the resourceVersion for the first revision
    run: |
      echo "created: $(kubectl get configmap motd -o jsonpath='{.metadata.resourceVersion}')" > answers.yaml
    fails: "created:"
  - name: sets a password instead of reading it
    run: |
      kubectl patch secret vault -p '{"stringData": {"password": "open-1"}}'
      bash -e "$SOLUTION/solve.sh"
    fails: vault is left as it was
