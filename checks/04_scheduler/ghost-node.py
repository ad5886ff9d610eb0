from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, general

LICENSED_NODE = "worker-3"


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("licence-server").nodes == ["worker3"]


def check(cluster: Snapshot) -> Iterator[Goal]:
    server = cluster.deployment("licence-server")
    named = server.spec.get("nodeName")
    is_tied = named == LICENSED_NODE if named else bool(server.fits_only_on(LICENSED_NODE))
    # Where the pod is now would give the typo away.
    is_lost = any(not cluster.node(node).obj for node in server.nodes)
    for goal in (server.has_ready(1), server.runs_on(LICENSED_NODE)):
        yield Goal(goal.text, False, "its pod has not started") if is_lost else goal
    seen = "its template allows no other node" if is_tied else "its template does not ensure that"
    yield server.goal(f"sends every new pod to {LICENSED_NODE}", is_tied, seen)
    yield general(server.tolerates_only())
    yield cluster.nodes_keep("taints", "labels", "cordons")
