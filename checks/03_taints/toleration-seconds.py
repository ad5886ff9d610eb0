from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("cache").nodes == ["worker-2"]


def check(cluster: Snapshot) -> Iterator[Goal]:
    cache = cluster.deployment("cache")
    # A cordon is a fair way to keep pods off a node that is being retired. Being full is not.
    is_cordoned = cluster.node("worker-2").cordoned
    is_kept_off = is_cordoned or bool(cache.cannot_fit_on("worker-2"))
    seen = (
        "a filter rules worker-2 out"
        if is_kept_off
        else "no cordon, taint or selector rules it out"
    )
    yield cache.goal("cannot be put back on worker-2", is_kept_off, seen)
    yield all_of(
        "Deployment cache has its pod ready on worker-1 or worker-3, placed by the scheduler",
        cache.runs_on("worker-1", "worker-3"),
        cache.has_ready(1),
        cache.was_placed_by_scheduler(),
    )
    yield cache.keeps("tolerations", "tolerations")
    yield cluster.node("worker-2").keeps_taint("retiring=true:NoExecute")
    yield cluster.nodes_keep("taints", "cordons", but=["worker-2"])
