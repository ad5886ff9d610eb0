from collections.abc import Iterator

from kubelings.checking import (
    ALL_NAMESPACES,
    WORKERS,
    Goal,
    Obj,
    Snapshot,
    allocatable,
    are_undisturbed,
    is_finished,
    labels_of,
    node_of,
    pod_requests,
)

RESIDENTS = ("database", "dns-cache", "log-shipper", "transcoder")


def symptom(cluster: Snapshot) -> bool:
    are_running = all(cluster.pod(name).is_running() for name in RESIDENTS)
    return are_running and bool(cluster.deployment("render").obj)


def check(cluster: Snapshot) -> Iterator[Goal]:
    render = cluster.deployment("render")
    pod = render.template
    # Trying the prediction out must not change the answers.
    live = [each for each in cluster.all("Pod", ALL_NAMESPACES) if not is_finished(each)]
    others = [each for each in live if labels_of(each).get("app") != "render"]
    fits = render.fits(others)
    feasible = [fit.name for fit in fits if fit.fits]
    full = [
        fit.name
        for fit in fits
        if fit.name in WORKERS and any(each.filter == "NodeResourcesFit" for each in fit.reasons)
    ]
    preferred = min(feasible, key=lambda node: _load(cluster, node, pod, others), default=None)
    yield cluster.answers.expect("feasible", "the nodes that pass every filter", feasible or None)
    yield cluster.answers.expect(
        "no-room", "the worker where its requests do not fit", full or None
    )
    yield cluster.answers.expect(
        "preferred", "the node with the highest score", [preferred] if preferred else None
    )
    yield render.keeps_requests()
    yield are_undisturbed(*map(cluster.pod, RESIDENTS)).named("The other pods are left alone")
    yield cluster.nodes_keep("taints", "cordons")


def _load(cluster: Snapshot, node: str, pod: Obj, others: list[Obj]) -> float:
    """The scheduler's LeastAllocated score, upside down. The scene keeps its other scores level."""
    total = allocatable(cluster.node(node).obj)
    requests = [pod_requests(each) for each in [pod, *(o for o in others if node_of(o) == node)]]
    return sum(each.get(kind, 0) / total[kind] for each in requests for kind in ("cpu", "memory"))
