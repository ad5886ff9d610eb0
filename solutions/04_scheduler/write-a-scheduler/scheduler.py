"""A scheduler that packs pods tightly. It makes one pass, then exits."""

import cluster
from kubernetes import client, config

config.load_kube_config()
api = client.CoreV1Api()


def choose(needed, free):
    """Return a node's name, or None. `free` is like {"worker-1": 700}, for 700m of CPU."""
    feasible = [node for node in free if free[node] >= needed]
    return min(feasible, key=free.get, default=None)


def bind(namespace, pod_name, node_name):
    binding = client.V1Binding(
        metadata=client.V1ObjectMeta(name=pod_name),
        target=client.V1ObjectReference(kind="Node", name=node_name),
    )
    api.create_namespaced_binding(namespace, binding, _preload_content=False)


pods = cluster.live_pods()
free = cluster.free_cpu(pods)
for pod in pods:
    if pod["spec"]["schedulerName"] == "packer" and not pod["spec"].get("nodeName"):
        name, needed = pod["metadata"]["name"], cluster.cpu_of(pod)
        chosen = choose(needed, free)
        print(f"{name} needs {needed}m of {free}: {chosen}")
        if chosen:
            bind(pod["metadata"]["namespace"], name, chosen)
            free[chosen] -= needed
