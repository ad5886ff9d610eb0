from collections.abc import Iterator

from kubelings.checking import NODES, Goal, Scene, Snapshot, name_of, node_of

REPLICAS = len(NODES)
MAX_REPLACEMENTS = 12


def put_one_on_each_node(scene: Scene) -> None:
    """No node can be closed to these pods. The scheduler tends to spread them; insist on it."""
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
    yield report.tolerates_only("workload")
    yield report.fits_on("worker-1", "worker-2")
    yield report.stays_off("control-plane", "worker-3")
    yield report.has_ready(REPLICAS)
    yield report.was_placed_by_scheduler()
    yield cluster.nodes_keep("taints", "cordons")
