from collections.abc import Iterator

from kubelings.checking import WORKERS, Goal, Obj, Snapshot, condition_of
from kubelings.checking.readiness_rules import added_conditions, conditions_keep
from kubelings.placement.taints import READINESS_PREFIX

BAD_WHEN_TRUE = {"KernelDeadlock"}


def fence_on(cluster: Snapshot, node: str) -> str | None:
    return next(
        (taint for taint in cluster.node(node).taints if taint.startswith(READINESS_PREFIX)), None
    )


def fault_on(cluster: Snapshot, node: str) -> Obj:
    obj = cluster.get("Node", node)
    for kind, status in added_conditions(obj).items():
        if (status == "True") == (kind in BAD_WHEN_TRUE):
            return condition_of(obj, kind)
    return {}


def a_worker_is_fenced(cluster: Snapshot) -> bool:
    return any(fence_on(cluster, node) for node in WORKERS)


def symptom(cluster: Snapshot) -> bool:
    web = cluster.deployment("web")
    return web.is_stuck and len(web.nodes) == 2


def check(cluster: Snapshot) -> Iterator[Goal]:
    node = next((each for each in WORKERS if fence_on(cluster, each)), None)
    other = next((each for each in WORKERS if each != node and fault_on(cluster, each)), None)
    taint = fence_on(cluster, node or "") or ""
    fault = fault_on(cluster, node or "")
    kind = fault.get("type", "")
    expect = cluster.answers.expect
    yield expect("node", "the worker that takes no new pods", node)
    yield expect("taint", "the key of its taint", taint.partition("=")[0] or None, taint)
    yield expect("condition", "its faulty condition", kind or None, kind.rpartition("/")[2])
    yield expect("reason", "the reason given", fault.get("reason"))
    yield expect("unguarded", "the faulty worker that still takes pods", other)
    yield conditions_keep(cluster)
    yield cluster.nodes_keep("taints")
