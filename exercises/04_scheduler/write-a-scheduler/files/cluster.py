"""How scheduler.py reads the cluster. Nothing here needs changing."""

import json
import subprocess


def kubectl(*arguments, send=None):
    """Run kubectl. A dict given as `send` goes to its standard input, as JSON."""
    return subprocess.check_output(["kubectl", *arguments], input=json.dumps(send), text=True)


def live_pods():
    pods = json.loads(kubectl("get", "pods", "--all-namespaces", "-o", "json"))["items"]
    return [pod for pod in pods if pod["status"]["phase"] in ("Pending", "Running")]


def free_cpu(pods):
    """For each node that has no taint, its allocatable CPU less what its pods request."""
    free = {}
    for node in json.loads(kubectl("get", "nodes", "-o", "json"))["items"]:
        if not node["spec"].get("taints"):
            name = node["metadata"]["name"]
            taken = sum(cpu_of(pod) for pod in pods if pod["spec"].get("nodeName") == name)
            free[name] = millicores(node["status"]["allocatable"]["cpu"]) - taken
    return free


def cpu_of(pod):
    requests = [each["resources"].get("requests", {}) for each in pod["spec"]["containers"]]
    return sum(millicores(each.get("cpu", "0")) for each in requests)


def millicores(text):
    return int(text[:-1]) if text.endswith("m") else int(text) * 1000
