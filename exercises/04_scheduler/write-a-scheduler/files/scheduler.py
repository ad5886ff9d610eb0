"""A scheduler that packs pods tightly. It makes one pass, then exits."""

import cluster


def choose(needed, free):
    """Return a node's name, or None. `free` is like {"worker-1": 700}, for 700m of CPU."""
    # TODO: filter, then score.
    raise NotImplementedError


def bind(pod_name, node_name):
    # TODO: have the API server assign the pod to the node.
    # cluster.kubectl("a", "b", send=a_dict) runs `kubectl a b`, with the dict as its input.
    pass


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
