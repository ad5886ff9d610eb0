from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, dig, general, uid_of

VOLUME = "records"


def symptom(cluster: Snapshot) -> bool:
    is_available = dig(cluster.get("PersistentVolume", VOLUME), "status", "phase") == "Available"
    return is_available and cluster.pod("archive").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("archive")
    yield pod.mounts_volume(VOLUME, "/data")
    # A node that was relabelled for a moment would start the pod, on an empty folder.
    is_with_its_data = pod.clause(pod.node in pod.allowed_nodes(), f"its rules exclude {pod.node}")
    yield all_of("Pod archive is running", pod.is_running(), is_with_its_data)
    yield pod.was_placed_by_scheduler()
    harm = _harm_to_volume(cluster)
    yield Goal(f"The volume {VOLUME} is as it was", not harm, harm or "unchanged", is_guard=True)
    yield general(pod.tolerates_only())
    yield cluster.nodes_keep("labels")


def _harm_to_volume(cluster: Snapshot) -> str:
    volume = cluster.get("PersistentVolume", VOLUME)
    is_same = uid_of(volume) == uid_of(cluster.at_start("PersistentVolume", VOLUME))
    if not is_same or dig(volume, "metadata", "deletionTimestamp"):
        return "it has been deleted"
    if dig(volume, "status", "phase") == "Released":
        return "its claim was deleted, and a Released volume takes no other"
    return ""
