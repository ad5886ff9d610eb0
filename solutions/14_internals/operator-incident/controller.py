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
