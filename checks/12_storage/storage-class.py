from collections.abc import Iterator

from kubelings.checking import Goal, Obj, Snapshot, all_of, dig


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

    pod, claim = cluster.pod("trainer"), cluster.claim("scratch")
    is_pinned = claim.spec.get("selector") or not _is_bound_by_controller(claim.obj)
    yield all_of(
        "Pod trainer has its node's disk, on a claim that leaves the choice to the cluster",
        pod.mounts_volume("disk-2", "/data"),
        pod.clause(pod.mounted_claim("/data") == "scratch", "its claim is not scratch"),
        claim.clause(not is_pinned, "the claim has a volumeName or a selector of its own"),
        claim.clause(_is_bound_by_controller(claim.volume), "a claimRef reserved the volume"),
    )
    yield pod.runs_on("worker-2")
    yield pod.keeps("node selector", "nodeSelector")
    yield cluster.volumes().are_kept("disk-2")
    yield cluster.nodes_keep("labels")


def _is_bound_by_controller(obj: Obj) -> bool:
    """Whether Kubernetes, and not a person, wrote a claim's volumeName or a volume's claimRef."""
    return bool(dig(obj, "metadata", "annotations", "pv.kubernetes.io/bound-by-controller"))
