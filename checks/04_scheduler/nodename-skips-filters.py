from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, guard


def symptom(cluster: Snapshot) -> bool:
    orders = cluster.deployment("orders")
    return bool(orders.has_ready(1) and orders.runs_on("worker-2"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    orders = cluster.deployment("orders")
    yield orders.stays_off("worker-2")
    yield orders.selects_workers("just the workers with an SSD", "worker-2", "worker-3")
    yield orders.was_placed_by_scheduler()
    yield orders.has_ready(1)
    yield guard(orders.does_not_tolerate("maintenance=disk-swap:NoSchedule"))
    yield cluster.nodes_keep("taints", "labels")
