"""A scheduler that packs pods tightly. It makes one pass, then exits."""

import cluster


def choose(needed, free):
    """Return a node's name, or None. `free` is like {"worker-1": 700}, for 700m of CPU."""
    feasible = [node for node in free if free[node] >= needed]
    return min(feasible, key=free.get, default=None)


def bind(pod_name, node_name):
    binding = {
        "apiVersion": "v1",
        "kind": "Binding",
        "metadata": {"name": pod_name},
        "target": {"kind": "Node", "name": node_name},
    }
    cluster.kubectl("create", "-f", "-", send=binding)


pods = cluster.live_pods()
free = cluster.free_cpu(pods)
for pod in pods:
    if pod["spec"]["schedulerName"] == "packer" and not pod["spec"].get("nodeName"):
        name, needed = pod["metadata"]["name"], cluster.cpu_of(pod)
        chosen = choose(needed, free)
        print(f"{name} needs {needed}m of {free}: {chosen}")
        if chosen:
            bind(name, chosen)
            free[chosen] -= needed
