from collections.abc import Iterator

from kubelings.checking import WORKERS, Goal, Obj, Snapshot, condition_of

BAD_WHEN_TRUE = {"KernelDeadlock"}


def readiness_taint_on(cluster: Snapshot, node: str) -> str | None:
    return next(
        (taint for taint in cluster.node(node).taints if taint.startswith("readiness.k8s.io/")),
        None,
    )


def fault_on(cluster: Snapshot, node: str) -> Obj:
    obj = cluster.get("Node", node)
    for kind, status in cluster.node(node).custom_conditions.items():
        if (status == "True") == (kind in BAD_WHEN_TRUE):
            return condition_of(obj, kind)
    return {}


def a_worker_is_tainted(cluster: Snapshot) -> bool:
    return any(readiness_taint_on(cluster, node) for node in WORKERS)


def symptom(cluster: Snapshot) -> bool:
    web = cluster.deployment("web")
    return web.unschedulable and len(web.nodes) == 2


def check(cluster: Snapshot) -> Iterator[Goal]:
    node = next((each for each in WORKERS if readiness_taint_on(cluster, each)), None)
    other = next((each for each in WORKERS if each != node and fault_on(cluster, each)), None)
    taint = readiness_taint_on(cluster, node or "") or ""
    fault = fault_on(cluster, node or "")
    kind = fault.get("type", "")
    expect = cluster.answers.expect
    yield expect("node", "the worker that takes no new pods", node)
    yield expect("taint", "the key of its taint", taint.partition("=")[0] or None, taint)
    yield expect("condition", "its faulty condition", kind or None, kind.rpartition("/")[2])
    yield expect("reason", "the reason given", fault.get("reason"))
    yield expect("unguarded", "the faulty worker that still takes pods", other)
    yield cluster.nodes_keep("conditions")
    yield cluster.nodes_keep("taints")
