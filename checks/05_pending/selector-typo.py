from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, general, matches_node

NEW_NAME = {"kubernetes.io/hostname": "new"}


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("search").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    search = cluster.deployment("search")
    selects = search.selects_workers("just the workers with an SSD", "worker-1", "worker-3")
    joining = [cluster.node(name).labels | NEW_NAME for name in ("worker-1", "worker-2")]
    ssd, hdd = (
        matches_node(search.template, {"metadata": {"name": "new", "labels": each}})
        for each in joining
    )
    by_disk = search.clause(ssd and not hdd, "it goes by the nodes' names, not by their disks")
    yield all_of(selects.text, selects, by_disk)
    yield search.has_ready(1)
    yield search.was_placed_by_scheduler()
    yield general(search.tolerates_only())
    yield cluster.nodes_keep("labels")
