from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, guard, matches_node

NEW_NAME = {"kubernetes.io/hostname": "new"}


def symptom(cluster: Snapshot) -> bool:
    orders = cluster.deployment("orders")
    return bool(orders.has_ready(1) and orders.runs_on("worker-2"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    orders = cluster.deployment("orders")
    yield all_of(
        "Deployment orders has its pod ready, off worker-2",
        orders.stays_off("worker-2"),
        orders.has_ready(1),
    )
    selects = orders.selects_workers("just the workers with an SSD", "worker-2", "worker-3")
    joining = [cluster.node(name).labels | NEW_NAME for name in ("worker-1", "worker-3")]
    hdd, ssd = (
        matches_node(orders.template, {"metadata": {"name": "new", "labels": each}})
        for each in joining
    )
    by_disk = orders.clause(ssd and not hdd, "it goes by the nodes' names, not by their disks")
    yield all_of(selects.text, selects, by_disk)
    yield orders.was_placed_by_scheduler()
    yield guard(orders.tolerates_only())
    yield cluster.nodes_keep("taints", "labels")
