from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, dig


def disks_are_free(cluster: Snapshot) -> bool:
    return cluster.volumes().are_available("disk-1", "disk-2", "disk-3").met


def claim_is_bound(cluster: Snapshot) -> bool:
    return cluster.claim("scratch").is_bound().met


def symptom(cluster: Snapshot) -> bool:
    return claim_is_bound(cluster) and cluster.pod("trainer").unschedulable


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
    yield pod.mounts_volume("disk-2", "/data").named("Pod trainer has its node's disk")
    yield pod.runs_on("worker-2")
    yield pod.keeps("node selector", "nodeSelector")
    yield cluster.volumes().are_kept("disk-2")
    yield cluster.nodes_keep("labels")
