from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("cache").nodes == ["worker-2"]


def check(cluster: Snapshot) -> Iterator[Goal]:
    cache = cluster.deployment("cache")
    # A cordon is a fair way to close a node that is being retired. Being full is not.
    is_cordoned = cluster.node("worker-2").cordoned
    is_shut_out = is_cordoned or bool(cache.cannot_fit_on("worker-2"))
    seen = "the node is closed to it" if is_shut_out else "the node is open to it"
    yield cache.goal("cannot be put back on worker-2", is_shut_out, seen)
    yield cache.runs_on("worker-1", "worker-3")
    yield cache.has_ready(1)
    yield cache.was_placed_by_scheduler()
    yield cache.keeps("tolerations", "tolerations")
    yield cluster.node("worker-2").keeps_taint("retiring=true:NoExecute")
    yield cluster.nodes_keep("taints", "cordons", but=["worker-2"])
