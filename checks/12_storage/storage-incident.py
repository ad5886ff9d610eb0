from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, dig, phase_of

NEEDS = {"orders": "orders-disk", "ledger": "ledger-disk", "thumbnails": "local-3"}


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
        home = _node_of(cluster, volume)
        yield all_of(
            f"Deployment {name} is ready, with the right volume",
            app.has_ready(1),
            app.mounts_volume(volume, "/data"),
            app.runs_on(home),
        )

    doomed = [name for name in ("orders-disk", "ledger-disk") if not _is_retained(cluster, name)]
    text = "The orders and the accounts would outlive their claims"
    yield Goal(text, not doomed, f"{doomed[0]} would not" if doomed else "they would")

    mode = cluster.get("StorageClass", "local").get("volumeBindingMode")
    waits = mode == "WaitForFirstConsumer"
    seen = "it would" if waits else "it might not" if mode else "the class does not exist"
    yield Goal("A new claim of class local would get a disk that its pod can reach", waits, seen)

    yield cluster.volumes().are_kept()
    yield cluster.nodes_keep("labels")


def _node_of(cluster: Snapshot, volume: str) -> str:
    affinity = dig(cluster.at_start("PersistentVolume", volume), "spec", "nodeAffinity", "required")
    return str(dig(affinity, "nodeSelectorTerms", 0, "matchExpressions", 0, "values", 0))


def _is_retained(cluster: Snapshot, volume: str) -> bool:
    spec = cluster.get("PersistentVolume", volume).get("spec", {})
    return bool(spec.get("persistentVolumeReclaimPolicy") == "Retain")
