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
