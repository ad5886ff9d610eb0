"""Keeps a ConfigMap for each Greeting. It makes one pass, then exits."""

import json
import subprocess


def desired(greeting):
    """Return the ConfigMap that this Greeting should have."""
    # TODO: give it the Greeting's text, and make the Greeting its owner.
    return {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": greeting["metadata"]["name"]},
    }


def reconcile(wanted, actual):
    """Make the cluster match `wanted`. `actual` is the ConfigMap as it is, or None."""
    # TODO: it may be missing, wrong, or right already.
    raise NotImplementedError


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
