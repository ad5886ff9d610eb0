from collections.abc import Iterator

from kubelings.checking import WORKERS, Goal, Snapshot, Workload, all_of, dig, listed

REPLICAS = 4
ZONE = "topology.kubernetes.io/zone"
# With one pod on this node and none elsewhere, where the next may go.
NEXT = {"worker-1": ["worker-3"], "worker-3": ["worker-1", "worker-2"]}


def web_is_up(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("web").has_ready(REPLICAS))


def symptom(cluster: Snapshot) -> bool:
    return web_is_up(cluster) and not cluster.node("worker-3").taints


def stays_even(cluster: Snapshot) -> Goal:
    web, claim = cluster.deployment("web"), "must put its next pod in the emptier zone"
    for taken, wanted in NEXT.items():
        allowed = web.eligible_workers([web.replica_on(taken)])
        if not allowed or not set(allowed) <= set(wanted):
            places = listed(allowed, "or", "no worker")
            return web.goal(claim, False, f"after one on {taken}, the next may go to {places}")
    return web.goal(claim, True, "only the emptier zone is feasible")


def pods_by_zone(cluster: Snapshot, workload: Workload) -> dict[str, int]:
    """Every zone that a worker is in, with the number of its pods there."""
    zones = {name: cluster.node(name).labels.get(ZONE, "") for name in WORKERS}
    placed = [zones.get(dig(pod, "spec", "nodeName")) for pod in workload.pods]
    return {zone: placed.count(zone) for zone in sorted(zones.values()) if zone}


def check(cluster: Snapshot) -> Iterator[Goal]:
    web = cluster.deployment("web")
    counts = pods_by_zone(cluster, web)
    seen = listed(f"{count} in {zone}" for zone, count in counts.items())
    yield all_of(
        "Deployment web has two pods ready in each zone, placed by the scheduler",
        web.clause(list(counts.values()) == [2, 2], seen),
        web.has_ready(REPLICAS),
        web.was_placed_by_scheduler(),
    )
    yield stays_even(cluster)
    yield cluster.nodes_keep("labels", "taints", "cordons")
