from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("search").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    search = cluster.deployment("search")
    yield search.selects_workers("just the workers with an SSD", "worker-1", "worker-3")
    yield search.has_ready(1)
    yield search.was_placed_by_scheduler()
    yield cluster.nodes_keep("labels")
