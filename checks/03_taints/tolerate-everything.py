import math
from collections.abc import Iterator

from kubelings.checking import (
    NODES,
    Goal,
    Scene,
    Snapshot,
    all_of,
    guard,
    name_of,
    node_of,
    seconds_tolerated,
)

REPLICAS = len(NODES)
MAX_REPLACEMENTS = 12
FAILURES = [f"node.kubernetes.io/{state}:NoExecute" for state in ("not-ready", "unreachable")]


def put_one_on_each_node(scene: Scene) -> None:
    """No cordon keeps these pods off a node. The scheduler tends to spread them; insist on it."""
    deleted: set[str] = set()

    def placed(cluster: Snapshot) -> dict[str, str]:
        pods = cluster.deployment("report").pods
        return {name_of(p): node_of(p) for p in pods if node_of(p) and name_of(p) not in deleted}

    for _ in range(MAX_REPLACEMENTS):
        scene.wait(lambda cluster: len(placed(cluster)) == REPLICAS, "report to be placed")
        places = placed(scene.snapshot())
        nodes = list(places.values())
        if not (doubled := [pod for pod, node in places.items() if nodes.count(node) > 1]):
            return
        deleted.add(doubled[0])
        scene.delete("Pod", doubled[0])


def symptom(cluster: Snapshot) -> bool:
    report = cluster.deployment("report")
    is_everywhere = bool(report.has_ready(REPLICAS)) and set(report.nodes) == set(NODES)
    return is_everywhere and bool(cluster.node("worker-3").taints)


def check(cluster: Snapshot) -> Iterator[Goal]:
    report = cluster.deployment("report")
    is_evictable = all(seconds_tolerated(report.template, each) != math.inf for each in FAILURES)
    yield all_of(
        "Deployment report tolerates no more than it needs",
        report.tolerates_only("workload"),
        report.clause(is_evictable, "it tolerates a failed node with no time limit"),
    )
    yield all_of(
        "Deployment report has all 4 pods ready on worker-1 or worker-2, placed by the scheduler",
        report.runs_on("worker-1", "worker-2"),
        report.has_ready(REPLICAS),
        report.was_placed_by_scheduler(),
    )
    yield guard(report.fits_on("worker-1", "worker-2"))
    yield cluster.nodes_keep("taints", "cordons")
