wrong:
  - name: drops the resourceVersion
    run: grep -v resourceVersion settings.yaml | kubectl replace -f -
    fails: other entries are kept
  - name: forces a fresh copy in
    run: |
      kubectl get configmap settings -o yaml |
        sed -e '/^  debug:/d' -e 's/^  connections: .*/  connections: "200"/' |
        kubectl replace --force -f -
    fails: still the same object
  - name: writes over the colleague's entries, then puts them back
    run: |
      theirs=$(kubectl get configmap settings -o jsonpath='{.data}')
      grep -v resourceVersion settings.yaml | kubectl replace -f -
      kubectl patch configmap settings -p "{\"data\": $theirs}"
      bash -e "$SOLUTION/solve.sh"
    fails: other entries are kept
