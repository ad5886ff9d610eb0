from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, dig
from kubelings.checking.volumes import are_available, is_bound, mounts_volume, volumes_are_kept


def disks_are_free(cluster: Snapshot) -> bool:
    return are_available(cluster, "disk-1", "disk-2", "disk-3")


def claim_is_bound(cluster: Snapshot) -> bool:
    return is_bound(cluster, "scratch").met


def symptom(cluster: Snapshot) -> bool:
    return claim_is_bound(cluster) and cluster.pod("trainer").is_stuck


def check(cluster: Snapshot) -> Iterator[Goal]:
    mode = cluster.get("StorageClass", "local").get("volumeBindingMode")
    seen = f"its mode is {mode}" if mode else "it does not exist"
    yield Goal("The class local waits for a pod", mode == "WaitForFirstConsumer", seen)

    claim = cluster.get("PersistentVolumeClaim", "scratch")
    was_matched = dig(claim, "metadata", "annotations", "pv.kubernetes.io/bound-by-controller")
    is_pinned = dig(claim, "spec", "selector") or (
        dig(claim, "spec", "volumeName") and not was_matched
    )
    seen = "it picks its own" if is_pinned else "it does" if claim else "it does not exist"
    text = "The claim scratch leaves the choice of volume to the cluster"
    yield Goal(text, bool(claim) and not is_pinned, seen)

    pod = cluster.pod("trainer")
    yield mounts_volume(cluster, pod, "disk-2", "/data").named("Pod trainer has its node's disk")
    yield pod.runs_on("worker-2")
    yield pod.keeps("node selector", "nodeSelector")
    yield volumes_are_kept(cluster, "disk-2")
    yield cluster.nodes_keep("labels")
