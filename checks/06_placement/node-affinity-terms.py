from collections.abc import Iterator, Mapping

from kubelings.checking import Goal, Pod, Snapshot, Workload, all_of, matches_node


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("db").unschedulable


def accepts_new_node(workload: Workload, labels: Mapping[str, str]) -> bool:
    """Whether its nodeSelector and required node affinity match a new node with these labels."""
    name = "new-worker"
    usual = {"kubernetes.io/hostname": name, "kubernetes.io/os": "linux"}
    node = {"metadata": {"name": name, "labels": usual | dict(labels)}}
    return matches_node(workload.template, node)


def judges_new_nodes_rightly(db: Pod) -> Goal:
    claim = "would judge a new node by the same policy"
    for disk in ("ssd", "nvme", "hdd", "tape", ""):
        for rack in ("r1", "r2", "r3", ""):
            qualifies = disk == "nvme" or (disk, rack) == ("ssd", "r1")
            labels = {key: value for key, value in (("disk", disk), ("rack", rack)) if value}
            if accepts_new_node(db, labels) != qualifies:
                verb = "refuse" if qualifies else "accept"
                has_disk = f"disk={disk}" if disk else "no disk label"
                has_rack = f"rack={rack}" if rack else "no rack label"
                return db.goal(claim, False, f"it would {verb} {has_disk} with {has_rack}")
    return db.goal(claim, True, "it accepts only the right disks and racks")


def check(cluster: Snapshot) -> Iterator[Goal]:
    db = cluster.pod("db")
    yield db.runs_on("worker-1", "worker-3")
    yield all_of(
        "Pod db can be scheduled on worker-1 and worker-3, and not on worker-2",
        db.fits_on("worker-1", "worker-3"),
        db.cannot_fit_on("worker-2"),
    )
    yield judges_new_nodes_rightly(db)
    yield db.was_placed_by_scheduler()
    yield cluster.nodes_keep("labels")
