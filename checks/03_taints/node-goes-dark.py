from collections.abc import Iterator

from kubelings.checking import (
    Goal,
    Obj,
    Snapshot,
    all_of,
    condition_of,
    describe_seconds_tolerated,
    labels_of,
    node_of,
    seconds_tolerated,
)

UNREACHABLE = "node.kubernetes.io/unreachable:NoExecute"
NOT_READY = "node.kubernetes.io/not-ready:NoExecute"
MAX_SECONDS = 15


def symptom(cluster: Snapshot) -> bool:
    api = cluster.deployment("api")
    return bool(api.has_ready(1) and api.runs_on("worker-1"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    api = cluster.deployment("api")
    for state, taint in (("an unreachable", UNREACHABLE), ("a not-ready", NOT_READY)):
        stay = seconds_tolerated(api.template, taint)
        seen = "it is left to the default" if stay is None else describe_seconds_tolerated(stay)
        claim = f"leaves {state} node within {MAX_SECONDS} s"
        yield api.goal(claim, _is_brief(stay), seen)
    yield api.tolerates_only()

    # An evicted pod stays in the API for as long as its node is silent.
    stranded = [
        pod
        for pod in cluster.all("Pod")
        if labels_of(pod).get("app") == "api" and _is_dark(cluster, node_of(pod))
    ]
    eviction = _eviction(stranded)
    yield eviction
    yield all_of(
        "The scheduler placed a ready replacement on a live node",
        api.clause(bool(eviction), "nothing to replace yet"),
        api.has_ready(1),
        api.clause(not any(_is_dark(cluster, node) for node in api.nodes)),
        api.was_placed_by_scheduler(),
    )
    yield cluster.nodes_keep("taints", "cordons")


def _eviction(stranded: list[Obj]) -> Goal:
    text = "Its node went dark, and Kubernetes soon evicted the pod"
    if not stranded:
        return Goal(text, False, "no api pod is on a silent node")
    brief = [pod for pod in stranded if _is_brief(seconds_tolerated(pod, UNREACHABLE))]
    if not brief:
        seen = f"the pod on {node_of(stranded[0])} has no short limit; start that node and retry"
        return Goal(text, False, seen)
    for pod in brief:
        if condition_of(pod, "DisruptionTarget").get("reason") == "DeletionByTaintManager":
            return Goal(text, True, f"evicted from {node_of(pod)}")
    return Goal(text, False, f"{node_of(brief[0])} is silent; no eviction so far")


def _is_brief(stay: float | None) -> bool:
    return stay is not None and stay <= MAX_SECONDS


def _is_dark(cluster: Snapshot, node: str) -> bool:
    return bool(cluster.node(node).has_condition("Ready", "Unknown"))
