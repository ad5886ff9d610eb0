"""A scheduler that packs pods tightly. It makes one pass, then exits."""

import json
import subprocess


def choose(needed, free):
    """Return a node's name, or None. `free` is like {"worker-1": 700}, in millicores."""
    feasible = [node for node in free if free[node] >= needed]
    return min(feasible, key=free.get, default=None)


def bind(pod_name, node_name):
    binding = {
        "apiVersion": "v1",
        "kind": "Binding",
        "metadata": {"name": pod_name},
        "target": {"kind": "Node", "name": node_name},
    }
    kubectl("create", "-f", "-", send=binding)


def kubectl(*arguments, send=None):
    """Run kubectl. A dict given as `send` goes to its standard input, as JSON."""
    return subprocess.check_output(["kubectl", *arguments], input=json.dumps(send), text=True)


def millicores(text):
    return int(text[:-1]) if text.endswith("m") else int(text) * 1000


def cpu_of(pod):
    requests = [each["resources"].get("requests", {}) for each in pod["spec"]["containers"]]
    return sum(millicores(each.get("cpu", "0")) for each in requests)


items = json.loads(kubectl("get", "nodes,pods", "--all-namespaces", "-o", "json"))["items"]
nodes = [each for each in items if each["kind"] == "Node" and not each["spec"].get("taints")]
pods = [each for each in items if each["status"].get("phase") in ("Pending", "Running")]

free = {}
for node in nodes:
    name = node["metadata"]["name"]
    taken = sum(cpu_of(pod) for pod in pods if pod["spec"].get("nodeName") == name)
    free[name] = millicores(node["status"]["allocatable"]["cpu"]) - taken

for pod in pods:
    if pod["spec"]["schedulerName"] == "packer" and not pod["spec"].get("nodeName"):
        name, needed = pod["metadata"]["name"], cpu_of(pod)
        chosen = choose(needed, free)
        print(f"{name} needs {needed}m of {free}: {chosen}")
        if chosen:
            bind(name, chosen)
            free[chosen] -= needed
