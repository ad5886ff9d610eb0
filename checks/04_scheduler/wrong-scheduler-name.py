from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, general

REPLICAS = 2


def symptom(cluster: Snapshot) -> bool:
    checkout = cluster.deployment("checkout")
    return len(checkout.pods) == REPLICAS and bool(cluster.pod("web").is_running())


def check(cluster: Snapshot) -> Iterator[Goal]:
    checkout = cluster.deployment("checkout")
    spec = checkout.spec
    is_served = spec.get("schedulerName") == "default-scheduler" and not spec.get("nodeName")
    seen = "they go to default-scheduler" if is_served else "the scheduler would not look at them"
    yield checkout.has_ready(REPLICAS)
    yield checkout.was_placed_by_scheduler()
    yield checkout.goal("will have its future pods scheduled", is_served, seen)
    yield general(checkout.tolerates_only())
