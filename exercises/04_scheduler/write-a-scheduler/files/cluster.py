"""How scheduler.py reads the cluster. Nothing here needs changing."""

import json
import subprocess

from kubernetes import client, config

config.load_kube_config()  # The same file that kubectl reads.
api = client.CoreV1Api()


def as_dicts(listing):
    """The client returns objects. These are dicts, spelt as in a manifest."""
    return api.api_client.sanitize_for_serialization(listing.items)


def live_pods():
    pods = as_dicts(api.list_pod_for_all_namespaces())
    return [pod for pod in pods if pod["status"]["phase"] in ("Pending", "Running")]


def free_cpu(pods):
    """For each node that has no taint, its allocatable CPU less what its pods request."""
    free = {}
    for node in as_dicts(api.list_node()):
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


def kubectl(*arguments, send=None):
    """Run kubectl, with a dict as its input. Only an older scheduler.py needs this."""
    return subprocess.check_output(["kubectl", *arguments], input=json.dumps(send), text=True)
