from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot

HOME = "worker-3"


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("licence-server").nodes == ["worker3"]


def check(cluster: Snapshot) -> Iterator[Goal]:
    server = cluster.deployment("licence-server")
    named = server.spec.get("nodeName")
    is_tied = named == HOME if named else bool(server.fits_only_on(HOME))
    # Where the pod is now would give the typo away.
    is_lost = any(not cluster.node(node).obj for node in server.nodes)
    for goal in (server.has_ready(1), server.runs_on(HOME)):
        yield Goal(goal.text, False, "its pod has not started") if is_lost else goal
    seen = "it does" if is_tied else "its template does not ensure that"
    yield server.goal(f"sends every new pod to {HOME}", is_tied, seen)
    yield cluster.nodes_keep("taints", "labels", "cordons")
