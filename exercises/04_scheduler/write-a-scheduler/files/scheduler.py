"""A scheduler that packs pods tightly. It makes one pass, then exits."""

import cluster
from kubernetes import client, config

config.load_kube_config()
api = client.CoreV1Api()


def choose(needed, free):
    """Return a node's name, or None. `free` is like {"worker-1": 700}, for 700m of CPU."""
    # TODO: filter, then score.
    raise NotImplementedError


def bind(namespace, pod_name, node_name):
    # TODO: have the API server assign the pod to the node, with a client.V1Binding and
    # api.create_namespaced_binding(namespace, binding, _preload_content=False).
    # That last argument skips reading the reply, which is a Status and not a Binding.
    pass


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
