wrong:
  - name: only creates
    from_solution: true
    replace:
      controller.py: {"actual.data != wanted.data": "False"}
    fails: corrects a wrong ConfigMap
  - name: names no owner
    from_solution: true
    replace:
      controller.py: {", owner_references=[owner]": ""}
    fails: own its ConfigMap
  - name: deletes and makes again
    from_solution: true
    replace:
      controller.py:
        "api.replace_namespaced_config_map(name, namespace, actual)":
          "api.delete_namespaced_config_map(name, namespace); reconcile(wanted, None)"
    fails: deletes nothing
right:
  - name: patches every ConfigMap that exists
    from_solution: true
    replace:
      controller.py:
        "elif actual.data != wanted.data:": "else:"
        "replace_namespaced_config_map(name, namespace, actual)":
          "patch_namespaced_config_map(name, namespace, wanted)"
  - name: shells out to kubectl
    write:
      controller.py: |
        """Keeps a ConfigMap for each Greeting. It makes one pass, then exits."""

        import json
        import subprocess


        def desired(greeting):
            """Return the ConfigMap that this Greeting should have."""
            owner = {
                "apiVersion": greeting["apiVersion"],
                "kind": greeting["kind"],
                "name": greeting["metadata"]["name"],
                "uid": greeting["metadata"]["uid"],
                "controller": True,
            }
            return {
                "apiVersion": "v1",
                "kind": "ConfigMap",
                "metadata": {"name": greeting["metadata"]["name"], "ownerReferences": [owner]},
                "data": {"text": greeting["spec"]["text"]},
            }


        def reconcile(wanted, actual):
            """Make the cluster match `wanted`. `actual` is the ConfigMap as it is, or None."""
            if actual is None:
                kubectl("create", "-f", "-", send=wanted)
            elif actual.get("data") != wanted["data"]:
                kubectl("replace", "-f", "-", send=actual | {"data": wanted["data"]})


        def kubectl(*arguments, send=None):
            """Run kubectl. A dict given as `send` goes to its standard input, as JSON."""
            return subprocess.check_output(["kubectl", *arguments], input=json.dumps(send), text=True)


        items = json.loads(kubectl("get", "greetings,configmaps", "-o", "json"))["items"]
        config_maps = {each["metadata"]["name"]: each for each in items if each["kind"] == "ConfigMap"}

        for greeting in (each for each in items if each["kind"] == "Greeting"):
            name = greeting["metadata"]["name"]
            actual = config_maps.get(name)
            print(f"{name} wants {greeting['spec']}, and has {actual and actual.get('data')}")
            reconcile(desired(greeting), actual)
