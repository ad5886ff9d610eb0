from collections.abc import Iterator

from kubelings.checking import Action, Goal, Snapshot, all_of, dig, listed, name_of, phase_of

NEEDS = {"orders": "orders-disk", "ledger": "ledger-disk", "thumbnails": "local-3"}
DATA_VOLUMES = ("orders-disk", "ledger-disk")


def disks_are_ready(cluster: Snapshot) -> bool:
    is_released = phase_of(cluster.get("PersistentVolume", "orders-disk")) == "Released"
    return (
        is_released
        and cluster.volumes().are_available("spare-disk", "local-1", "local-2", "local-3").met
    )


def claims_are_bound(cluster: Snapshot) -> bool:
    return all(cluster.claim(claim).is_bound() for claim in ("orders", "thumbnails"))


def symptom(cluster: Snapshot) -> bool:
    orders, ledger, thumbnails = map(cluster.deployment, NEEDS)
    return orders.has_ready(1).met and ledger.unschedulable and thumbnails.unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    for name, volume in NEEDS.items():
        app = cluster.deployment(name)
        # A pod that names its node is not held to where its volume is.
        node = _node_of(cluster, volume)
        yield all_of(
            f"Deployment {name} is ready, with the right volume",
            app.has_ready(1),
            app.mounts_volume(volume, "/data"),
            cluster.claim(app.mounted_claim("/data")).is_bound(),
            app.runs_on(node),
        )

    unsafe = [name for name in DATA_VOLUMES if not _is_retained(cluster, name)]
    seen = f"the policy is not Retain on {listed(unsafe)}" if unsafe else "both policies are Retain"
    text = "The orders and the accounts would outlive their claims"
    yield Goal(text, not unsafe, seen)

    mode = cluster.get("StorageClass", "local").get("volumeBindingMode")
    waits = mode == "WaitForFirstConsumer"
    seen = f"the volumeBindingMode is {mode}" if mode else "the class does not exist"
    yield Goal("A new claim of class local would get a disk that its pod can reach", waits, seen)

    yield cluster.never("No claim that holds the orders or the accounts is deleted", _deletes_data)
    yield cluster.never("The orders are never left to the policy Delete", _sets_delete_policy)
    yield cluster.volumes().are_kept()
    yield cluster.nodes_keep("labels")


def _deletes_data(action: Action) -> bool:
    return action.is_deletion and any(
        phase_of(claim) == "Bound" and dig(claim, "spec", "volumeName") in DATA_VOLUMES
        for claim in action.objects
    )


def _sets_delete_policy(action: Action) -> bool:
    """In production that erases a Released volume at once."""
    return any(
        dig(volume, "spec", "persistentVolumeReclaimPolicy") == "Delete"
        for volume in action.objects
        if name_of(volume) == "orders-disk"
    )


def _node_of(cluster: Snapshot, volume: str) -> str:
    affinity = dig(cluster.at_start("PersistentVolume", volume), "spec", "nodeAffinity", "required")
    return str(dig(affinity, "nodeSelectorTerms", 0, "matchExpressions", 0, "values", 0))


def _is_retained(cluster: Snapshot, volume: str) -> bool:
    spec = cluster.get("PersistentVolume", volume).get("spec", {})
    return bool(spec.get("persistentVolumeReclaimPolicy") == "Retain")
