from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, has_preset_node_name


def symptom(cluster: Snapshot) -> bool:
    is_signed = cluster.events(cluster.pod("web").obj, "Scheduled")
    return bool(is_signed and cluster.pod("rescue").obj)


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("rescue")
    # The first pod was born with no node, whoever has applied a nodeName to it since.
    is_born_there = has_preset_node_name(pod.obj) and not pod.is_original()
    otherwise = "it was bound afterwards" if pod.node else "it has no node"
    yield pod.runs_on("worker-3")
    yield pod.goal("was born on its node", is_born_there, "it was" if is_born_there else otherwise)
    yield pod.keeps("schedulerName", "schedulerName")
