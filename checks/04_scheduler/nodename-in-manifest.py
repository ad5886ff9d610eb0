from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, has_preset_node_name, node_of, uid_of


def symptom(cluster: Snapshot) -> bool:
    is_scheduled = cluster.events(cluster.pod("web").obj, "Scheduled")
    return bool(is_scheduled and cluster.pod("rescue").obj)


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("rescue")
    # A pod can be bound first, and have the same nodeName applied to it afterwards.
    earlier = [pod.original, *(obj for each in cluster.history.actions for obj in each.objects)]
    had_no_node = any(uid_of(obj) == uid_of(pod.obj) and not node_of(obj) for obj in earlier)
    is_preset = has_preset_node_name(pod.obj) and not had_no_node
    otherwise = "it was bound afterwards" if pod.node else "it has no node"
    yield pod.runs_on("worker-3")
    yield pod.goal(
        "was created with its node",
        is_preset,
        "its manifest names the node" if is_preset else otherwise,
    )
    yield pod.keeps("schedulerName", "schedulerName")
