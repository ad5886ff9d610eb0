wrong:
  - name: forces the conflict
    from_solution: true
    replace:
      release.yaml: {"  percent: 50": "  enabled: true\n  percent: 50"}
    then: sed 's/--server-side/& --force-conflicts/' "$SOLUTION/solve.sh" | bash
    fails: suggestions stays off
  - name: copies the engineer's value into the release
    from_solution: true
    replace:
      release.yaml: {"  percent: 50": "  enabled: false\n  percent: 50"}
    then: bash "$SOLUTION/solve.sh"
    fails: on-call alone
  - name: goes round the pipeline
    from_solution: true
    then: sed 's/--server-side --field-manager release//' "$SOLUTION/solve.sh" | bash
    fails: by server-side apply
  - name: takes the limit away
    replace:
      definition.yaml: {"                  maximum: 10\n": ""}
    observe: 2
    fails: from 0 to 100
  - name: compares both values, and still writes over the rest
    replace:
      controller.py: {'actual["data"]["percent"] != wanted["data"]["percent"]': 'actual["data"] != wanted["data"]'}
    fails: support team's entries
  - name: keeps the rest, and still compares one value
    replace:
      controller.py: {'"replace", "-f", "-", send=wanted': '"apply", "-f", "-", send=wanted'}
    fails: both values right
right:
  - name: patches the two values, every time
    from_solution: true
    replace:
      controller.py:
        'if data != actual["data"]:': "if actual:"
        '"replace", "-f", "-", send=actual | {"data": data}': '"patch", "configmap", name, "-p", json.dumps({"data": wanted["data"]})'
    then: bash "$SOLUTION/solve.sh"
