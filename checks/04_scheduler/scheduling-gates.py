from collections.abc import Iterator

from kubelings.checking import Goal, Pod, Snapshot, for_each, guard, listed

QUOTA = "example.com/quota"
REVIEW = "example.com/legal-review"


def symptom(cluster: Snapshot) -> bool:
    return all(QUOTA in _gates(cluster.pod(name)) for name in ("import-orders", "import-refunds"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    orders, refunds = cluster.pod("import-orders"), cluster.pod("import-refunds")
    gates = _gates(refunds)
    seen = f"gates: {listed(gates)}"
    yield orders.is_running()
    yield orders.was_placed_by_scheduler()
    yield refunds.goal("no longer has the quota gate", QUOTA not in gates, seen)
    yield guard(refunds.goal("still waits for its review", REVIEW in gates, seen))
    yield for_each("Both pods are the same objects", [orders, refunds], Pod.is_original)


def _gates(pod: Pod) -> list[str]:
    return [gate["name"] for gate in pod.spec.get("schedulingGates", [])]
