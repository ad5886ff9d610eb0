wrong:
  - name: deletes every test pod
    run: |
      bash -e "$SOLUTION/solve.sh"
      kubectl delete pods -l env=test
    fails: other pods stay
  - name: backs up everything
    run: |
      bash -e "$SOLUTION/solve.sh"
      kubectl label pods --all backup=daily --overwrite
    fails: and no others do
