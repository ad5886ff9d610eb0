from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, dig, uid_of

VOLUME = "records"


def symptom(cluster: Snapshot) -> bool:
    is_available = dig(cluster.get("PersistentVolume", VOLUME), "status", "phase") == "Available"
    return is_available and cluster.pod("archive").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("archive")
    yield pod.mounts_volume(VOLUME, "/data")
    yield pod.is_running()
    yield pod.was_placed_by_scheduler()
    harm = _harm_to_volume(cluster)
    yield Goal(f"The volume {VOLUME} is as it was", not harm, harm or "it is", is_guard=True)
    yield cluster.nodes_keep("labels")


def _harm_to_volume(cluster: Snapshot) -> str:
    volume = cluster.get("PersistentVolume", VOLUME)
    is_same = uid_of(volume) == uid_of(cluster.at_start("PersistentVolume", VOLUME))
    if not is_same or dig(volume, "metadata", "deletionTimestamp"):
        return "it has been deleted"
    if dig(volume, "status", "phase") == "Released":
        return "its claim was deleted, and a Released volume takes no other"
    return ""
