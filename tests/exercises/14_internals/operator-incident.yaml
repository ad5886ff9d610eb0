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
      controller.py: {'actual.data["percent"] != wanted.data["percent"]': "actual.data != wanted.data"}
    fails: support team's entries
  - name: keeps the rest, and still compares one value
    replace:
      controller.py: {"api.replace_": "api.patch_"}
    fails: both values right
  - name: forces the conflict, then switches it off again in on-call's name
    from_solution: true
    replace:
      release.yaml: {"  percent: 50": "  enabled: true\n  percent: 50"}
    then: |
      sed 's/--server-side/& --force-conflicts/' "$SOLUTION/solve.sh" | bash
      kubectl patch feature suggestions --type=merge --field-manager on-call \
        -p '{"spec": {"enabled": false}}'
    fails: suggestions stays off
right:
  - name: patches the two values, every time
    from_solution: true
    replace:
      controller.py:
        "if data != actual.data:": "if actual:"
        "replace_namespaced_config_map(name, namespace, actual)":
          'patch_namespaced_config_map(name, namespace, {"data": wanted.data})'
    then: bash "$SOLUTION/solve.sh"
  - name: shells out to kubectl
    from_solution: true
    write:
      controller.py: |
        """Copies each Feature into a ConfigMap. It makes one pass, then exits."""

        import json
        import subprocess


        def desired(feature):
            """Return the ConfigMap that this Feature should have."""
            name, spec = feature["metadata"]["name"], feature["spec"]
            owner = {
                "apiVersion": feature["apiVersion"],
                "kind": feature["kind"],
                "name": name,
                "uid": feature["metadata"]["uid"],
            }
            return {
                "apiVersion": "v1",
                "kind": "ConfigMap",
                "metadata": {"name": name, "ownerReferences": [owner]},
                "data": {"enabled": json.dumps(spec["enabled"]), "percent": json.dumps(spec["percent"])},
            }


        def reconcile(wanted, actual):
            """Make the cluster match `wanted`. `actual` is the ConfigMap as it is, or None."""
            if actual is None:
                kubectl("create", "-f", "-", send=wanted)
                return
            data = actual["data"] | wanted["data"]
            if data != actual["data"]:
                kubectl("replace", "-f", "-", send=actual | {"data": data})


        def kubectl(*arguments, send=None):
            """Run kubectl. A dict given as `send` goes to its standard input, as JSON."""
            return subprocess.check_output(["kubectl", *arguments], input=json.dumps(send), text=True)


        items = json.loads(kubectl("get", "features,configmaps", "-o", "json"))["items"]
        config_maps = {each["metadata"]["name"]: each for each in items if each["kind"] == "ConfigMap"}

        for feature in (each for each in items if each["kind"] == "Feature"):
            name = feature["metadata"]["name"]
            actual = config_maps.get(name)
            print(f"{name} wants {feature['spec']}, and has {actual and actual.get('data')}")
            reconcile(desired(feature), actual)
    then: bash "$SOLUTION/solve.sh"
