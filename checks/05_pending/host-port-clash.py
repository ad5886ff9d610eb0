from collections.abc import Iterator

from kubelings.checking import WORKERS, Goal, Snapshot, general, guard, listed

REPLICAS = 4


def symptom(cluster: Snapshot) -> bool:
    edge = cluster.deployment("edge")
    return edge.unschedulable and edge.nodes == sorted(WORKERS)


def check(cluster: Snapshot) -> Iterator[Goal]:
    edge = cluster.deployment("edge")
    ports = [port for each in edge.spec["containers"] for port in each.get("ports", [])]
    is_exclusive = edge.spec.get("hostNetwork") or any(port.get("hostPort") for port in ports)
    has_port = any(port["containerPort"] == 80 for port in ports)
    yield edge.has_ready(REPLICAS)
    yield edge.runs_on(*WORKERS).named("Deployment edge runs on the workers")
    seen = (
        "its pods claim a port on the node"
        if is_exclusive
        else "its pods claim no port on the node"
    )
    yield edge.goal("can have several pods on one node", not is_exclusive, seen)
    yield edge.was_placed_by_scheduler()
    declared = f"container ports: {listed(str(port['containerPort']) for port in ports)}"
    yield guard(edge.goal("declares container port 80", has_port, declared))
    yield general(edge.tolerates_only())
